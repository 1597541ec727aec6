//! A gamepad on a touch screen: where its parts lie, and what the fingers on it press.

use backbuffer_geom::{Vec2, vec2};
use backbuffer_runtime::PadButton;

use super::State;

/// A round control, in logical pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Part {
    /// There is none for the cross, which holds the four directions.
    pub button: Option<PadButton>,
    pub label: &'static str,
    pub center: Vec2,
    pub radius: f32,
}

/// The controls in a window of `size`, under the thumbs.
pub(super) fn parts(size: Vec2) -> [Part; 6] {
    let unit = (size.min_element() / 14.0).clamp(20.0, 36.0);
    let part = |button, label, corner: Vec2, x, y, radius: f32| Part {
        button,
        label,
        center: corner + vec2(x, y) * unit,
        radius: radius * unit,
    };
    [
        part(None, "+", vec2(0.0, size.y), 3.0, -3.0, 2.4),
        part(Some(PadButton::South), "A", size, -3.6, -1.5, 1.1),
        part(Some(PadButton::East), "B", size, -1.5, -3.2, 1.1),
        part(Some(PadButton::West), "X", size, -5.7, -3.2, 1.1),
        part(Some(PadButton::North), "Y", size, -3.6, -4.9, 1.1),
        part(Some(PadButton::Start), "II", vec2(size.x, 0.0), -1.3, 1.3, 0.8),
    ]
}

/// A thumb is wider than the point that a screen reports.
const REACH: f32 = 1.25;

/// The fingers that came down on a control, each with what it presses.
#[derive(Default)]
pub(super) struct Fingers(Vec<Finger>);

struct Finger {
    id: u64,
    /// It keeps the cross wherever it slides. Other fingers slide from button to button.
    is_on_cross: bool,
    presses: State,
}

impl Fingers {
    /// Whether the new finger is on a control. Others are the game's.
    pub fn land(&mut self, id: u64, at: Vec2, size: Vec2) -> bool {
        let Some(part) = part_at(at, size) else { return false };
        self.0.push(Finger { id, is_on_cross: part.button.is_none(), presses: State::default() });
        self.slide(id, at, size)
    }

    /// Whether the finger is one of these.
    pub fn slide(&mut self, id: u64, at: Vec2, size: Vec2) -> bool {
        let Some(finger) = self.0.iter_mut().find(|finger| finger.id == id) else { return false };
        finger.presses = State::default();
        if !finger.is_on_cross {
            part_at(at, size).and_then(|part| part.button).into_iter().for_each(|it| finger.presses.press(it));
            return true;
        }
        let cross = parts(size)[0];
        let lean = (at - cross.center) / cross.radius;
        // The sine of a sixteenth of a turn, so that all eight directions are equally wide.
        let least = (lean.length() * 0.383).max(0.2);
        let ways = [
            (-lean.x, PadButton::Left),
            (lean.x, PadButton::Right),
            (-lean.y, PadButton::Up),
            (lean.y, PadButton::Down),
        ];
        ways.into_iter().filter(|way| way.0 > least).for_each(|way| finger.presses.press(way.1));
        true
    }

    /// Whether the finger was one of these.
    pub fn lift(&mut self, id: u64) -> bool {
        self.0.extract_if(.., |finger| finger.id == id).count() > 0
    }

    pub fn state(&self) -> State {
        State { buttons: self.0.iter().fold(0, |all, finger| all | finger.presses.buttons), ..State::default() }
    }
}

fn part_at(at: Vec2, size: Vec2) -> Option<Part> {
    let nearness = |part: &Part| at.distance(part.center) / part.radius;
    parts(size).into_iter().filter(|part| nearness(part) < REACH).min_by(|a, b| nearness(a).total_cmp(&nearness(b)))
}

#[cfg(test)]
mod tests {
    use PadButton::{Down, East, Right, South};

    use super::*;

    #[test]
    fn two_thumbs_run_and_jump_and_a_touch_elsewhere_is_left_to_the_game() {
        let (size, mut fingers) = (vec2(800.0, 360.0), Fingers::default());
        let held =
            |fingers: &Fingers| Vec::from_iter(PadButton::ALL.into_iter().filter(|&it| fingers.state().holds(it)));
        let [cross, south, east, ..] = parts(size).map(|part| part.center);
        assert!(fingers.land(1, cross, size) && !fingers.land(2, size / 2.0, size) && !fingers.slide(2, south, size));
        assert_eq!(held(&fingers), []);
        assert!(fingers.slide(1, cross + vec2(300.0, 10.0), size) && fingers.land(3, south, size));
        assert_eq!(held(&fingers), [South, Right]);
        assert!(fingers.slide(1, cross + 30.0, size) && fingers.slide(3, east, size));
        assert_eq!(held(&fingers), [East, Down, Right]);
        assert!(fingers.lift(1) && fingers.lift(3) && !fingers.lift(2));
        assert_eq!(held(&fingers), []);
    }

    #[test]
    fn the_controls_stay_apart_and_inside_on_phones_and_tablets() {
        for size in [vec2(320.0, 568.0), vec2(568.0, 320.0), vec2(412.0, 915.0), vec2(1366.0, 1024.0)] {
            let parts = parts(size);
            for (number, part) in parts.iter().enumerate() {
                assert!(part.center.min(size - part.center).min_element() >= part.radius, "{size}: {part:?}");
                let is_clear = |other: &Part| other.center.distance(part.center) > other.radius + part.radius;
                assert!(parts[..number].iter().all(is_clear), "{size}: {part:?}");
            }
        }
    }
}
