//! What keys and gamepads tell a menu. Some always work, so that no rebinding can lock a player out.

use backbuffer_geom::{IVec2, Vec2};
use backbuffer_runtime::{Button, Control, Input, Key, MouseButton, PadAxis, PadButton, Source};

/// Seconds before a held direction repeats, and between repeats.
const DELAY: f32 = 0.35;
const INTERVAL: f32 = 0.08;

const CONFIRM: [Source; 4] =
    [Source::Key(Key::Enter), Source::Key(Key::NumpadEnter), Source::Key(Key::Space), Source::Pad(PadButton::South)];
const CANCEL: [Source; 2] = [Source::Key(Key::Escape), Source::Pad(PadButton::East)];
const DIRECTIONS: [(IVec2, Button, [Source; 3]); 4] = [
    (IVec2::NEG_Y, Button::Up, [Source::Key(Key::Up), Source::Pad(PadButton::Up), Source::Minus(PadAxis::LeftY)]),
    (IVec2::Y, Button::Down, [Source::Key(Key::Down), Source::Pad(PadButton::Down), Source::Plus(PadAxis::LeftY)]),
    (IVec2::NEG_X, Button::Left, [Source::Key(Key::Left), Source::Pad(PadButton::Left), Source::Minus(PadAxis::LeftX)]),
    (IVec2::X, Button::Right, [Source::Key(Key::Right), Source::Pad(PadButton::Right), Source::Plus(PadAxis::LeftX)]),
];

/// What the player asks of a menu in one tick.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Commands {
    pub step: Option<Step>,
    /// 1 for Tab, and -1 with Shift.
    pub tab: i32,
    pub confirm: bool,
    pub cancel: bool,
    pub pointer_moved: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub direction: IVec2,
    pub is_repeat: bool,
    control: Control,
}

impl Step {
    pub fn is_on_pad(self) -> bool {
        matches!(self.control, Control::Source(source) if source.is_on_pad())
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Controls {
    /// The latest direction, and the seconds until it repeats.
    held: Option<(Step, f32)>,
    pointer: Option<Vec2>,
}

impl Controls {
    pub fn read(&mut self, input: &Input, dt: f32, is_busy: bool) -> Commands {
        let any = |sources: &[Source]| sources.iter().copied().find(|&source| input.pressed(source));
        let fixed_step = DIRECTIONS.iter().find_map(|(direction, _, sources)| Some((*direction, any(sources)?.into())));
        let (confirm, cancel, tab) = (any(&CONFIRM).is_some(), any(&CANCEL).is_some(), input.pressed(Key::Tab));
        // A fixed control means only what it always does, whatever action it has been bound to.
        let reads_actions = !(is_busy || confirm || cancel || tab || fixed_step.is_some());
        // A click that is bound to an action is still only a click.
        let reads_actions = reads_actions && !input.pressed(MouseButton::Left);
        let acts = |button: Button| reads_actions && input.pressed(button);
        let step = fixed_step.or_else(|| DIRECTIONS.iter().find(|it| acts(it.1)).map(|it| (it.0, it.1.into())));
        let step = step.map(|(direction, control)| Step { direction, control, is_repeat: false });
        let is_shifted = input.held(Key::ShiftLeft) || input.held(Key::ShiftRight);
        Commands {
            step: self.repeat(input, dt, step),
            tab: i32::from(tab) * if is_shifted { -1 } else { 1 },
            confirm: confirm || acts(Button::A),
            cancel: cancel || acts(Button::B),
            pointer_moved: self.pointer.replace(input.mouse()).is_some_and(|last| last != input.mouse()),
        }
    }

    /// Keeps what is held now from repeating.
    pub fn let_go(&mut self) {
        self.held = None;
    }

    fn repeat(&mut self, input: &Input, dt: f32, pressed: Option<Step>) -> Option<Step> {
        if let Some(step) = pressed {
            self.held = Some((step, DELAY));
            return pressed;
        }
        self.held.take_if(|held| !input.held(held.0.control));
        let (step, wait) = self.held.as_mut()?;
        *wait -= dt;
        (*wait <= 0.0).then(|| {
            *wait += INTERVAL;
            Step { is_repeat: true, ..*step }
        })
    }
}
