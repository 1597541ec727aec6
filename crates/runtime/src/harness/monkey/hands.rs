//! Makes up a player's input.

use backbuffer_geom::{Vec2, vec2};

use super::shrink::Step;
use crate::harness::controls::event;
use crate::{Button, Context, Event, Key, MouseButton, Pad, PadAxis, Random, Source, Typed};

type Gesture = fn(&mut Hands, &Context);

/// Something that a player does, and how often in a tick at the usual keenness.
const GESTURES: [(Gesture, f32); 9] = [
    (Hands::steer, 0.03),
    (Hands::act, 0.12),
    (Hands::press_any_key, 0.04),
    (Hands::click, 0.03),
    (Hands::move_pointer, 0.04),
    (Hands::lean, 0.01),
    (Hands::type_text, 0.01),
    (Hands::unplug, 0.001),
    (Hands::look_away, 0.001),
];

/// One game's player. Each has habits of its own, since one who does everything equally gets nowhere.
pub(super) struct Hands {
    random: Random,
    /// A factor on each gesture's rate.
    keenness: [f32; GESTURES.len()],
    /// The direction that it mostly heads in.
    heading: Button,
    /// With an action's name, decides whether this player leaves it alone.
    taste: u64,
    now: Vec<Step>,
    /// Events to come, and in how many ticks.
    later: Vec<(i32, Event)>,
}

impl Hands {
    pub fn new(mut random: Random) -> Self {
        let mut keenness = GESTURES.map(|_| [0.0_f32, 0.25, 1.0, 1.0, 3.0][random.int(0..5) as usize]);
        keenness[..2].iter_mut().for_each(|factor| *factor = factor.max(0.5));
        let heading = [Button::Right, Button::Right, Button::Left, Button::Up, Button::Down][random.int(0..5) as usize];
        Self { taste: random.bits(), random, keenness, heading, now: Vec::new(), later: Vec::new() }
    }

    pub fn next_tick(&mut self, ctx: &Context) -> Vec<Step> {
        for (place, (gesture, rate)) in GESTURES.into_iter().enumerate() {
            if self.random.chance(rate * self.keenness[place]) {
                gesture(self, ctx);
            }
        }
        if ctx.input.caret().is_some() && self.random.chance(0.3) {
            self.type_text(ctx);
        }
        self.now.extend(self.later.extract_if(.., |later| later.0 == 0).map(|later| Step::Event(later.1)));
        self.later.iter_mut().for_each(|later| later.0 -= 1);
        self.now.push(Step::Tick);
        std::mem::take(&mut self.now)
    }

    fn steer(&mut self, ctx: &Context) {
        let (direction, longest) =
            if self.random.chance(0.6) { (self.heading, 240) } else { (self.one_of(&Button::ALL[..4]), 60) };
        let player = self.player(ctx);
        let sources = ctx.input.bound(player).find(|bound| bound.0 == direction.into()).map_or(&[][..], |it| it.1);
        self.hold_one(sources, player, longest);
    }

    fn act(&mut self, ctx: &Context) {
        let player = self.player(ctx);
        let (action, sources) = self.one_of(&ctx.input.bound(player).collect::<Vec<_>>());
        // A pause on every other second would keep every player from the rest of the game.
        let is_shunned = xxhash_rust::xxh3::xxh3_64_with_seed(action.0.as_bytes(), self.taste).is_multiple_of(3);
        if !is_shunned || self.random.chance(0.05) {
            self.hold_one(sources, player, 40);
        }
        if self.random.chance(0.2) {
            let confirm = ctx.input.bound(player).find(|bound| bound.0 == Button::A.into());
            self.hold_one(confirm.map_or(&[], |it| it.1), player, 40);
        }
    }

    fn press_any_key(&mut self, _: &Context) {
        let keys = match self.random.int(0..10) {
            0 => vec![Key::Escape, Key::Enter, Key::Backspace, Key::ShiftLeft, Key::ControlLeft],
            1..7 => Key::ALL.iter().copied().filter(|key| key.to_char().is_some()).collect(),
            _ => Key::ALL.to_vec(),
        };
        let key = self.one_of(&keys);
        self.hold_one(&[key.into()], 0, 30);
    }

    fn click(&mut self, ctx: &Context) {
        use MouseButton::{Left, Middle, Right};
        let place = self.place(ctx);
        self.send(Event::MouseMove(place));
        let button = self.one_of(&[Left, Left, Left, Left, Right, Middle]);
        self.hold_one(&[button.into()], 0, 20);
    }

    fn move_pointer(&mut self, ctx: &Context) {
        let by = vec2(self.random.float(-1.0..1.0), self.random.float(-1.0..1.0));
        let event = match self.random.int(0..4) {
            0 => Event::Wheel((by * vec2(0.6, 3.0)).round()),
            _ if ctx.window.cursor_captured => Event::MouseMotion(by * 200.0),
            1 => Event::MouseMove(self.place(ctx)),
            _ => Event::MouseMove(ctx.input.mouse() + by * 20.0),
        };
        self.send(event);
    }

    fn lean(&mut self, ctx: &Context) {
        let (pad, axis) = (Pad(self.player(ctx) as u8), self.one_of(&PadAxis::ALL));
        let least = if matches!(axis, PadAxis::LeftTrigger | PadAxis::RightTrigger) { 0.0 } else { -1.0 };
        let value = self.random.float(least..1.0);
        self.for_a_while(Event::PadAxis(pad, axis, value), Event::PadAxis(pad, axis, 0.0), 90);
    }

    fn type_text(&mut self, _: &Context) {
        use Typed::{Backspace, Composing, Delete, End, Enter, Home, Left, Right, Text};
        let typed = match self.random.int(0..20) {
            0..10 => Text(char::from(self.random.int(32..127) as u8).into()),
            10..13 => Text(self.one_of(&["é", "ß", "e\u{301}", "日本", "שלום", "🙂", "-1", "99999999999"]).into()),
            13 => Composing { text: "にほ".into(), caret: self.one_of(&[0, 3, 6]) },
            _ => self.one_of(&[Backspace, Backspace, Delete, Left, Right, Home, End, Enter]),
        };
        self.now.push(Step::Typed(typed));
    }

    fn unplug(&mut self, ctx: &Context) {
        let pad = Pad(self.random.int(0..ctx.input.players() as i32 + 1) as u8);
        self.for_a_while(Event::PadDisconnected(pad), Event::PadConnected(pad), 120);
    }

    fn look_away(&mut self, _: &Context) {
        self.for_a_while(Event::Focus(false), Event::Focus(true), 30);
    }

    /// Mostly in the picture, and sometimes over the bars around it.
    fn place(&mut self, ctx: &Context) -> Vec2 {
        let reach = if self.random.chance(0.1) { -0.25..1.25 } else { 0.0..1.0 };
        vec2(self.random.float(reach.clone()), self.random.float(reach)) * ctx.size()
    }

    fn player(&mut self, ctx: &Context) -> usize {
        self.random.int(0..ctx.input.players() as i32) as usize
    }

    fn hold_one(&mut self, sources: &[Source], player: usize, longest: i32) {
        if let Some(&source) = self.random.pick(sources) {
            let [down, up] = [true, false].map(|is_down| event(source, Pad(player as u8), is_down));
            self.for_a_while(down, up, longest);
        }
    }

    fn for_a_while(&mut self, begin: Event, end: Event, longest: i32) {
        let longest = if self.random.chance(0.3) { 4 } else { longest };
        self.send(begin);
        self.later.retain(|later| later.1 != end);
        self.later.push((self.random.int(0..longest), end));
    }

    fn send(&mut self, event: Event) {
        self.now.push(Step::Event(event));
    }

    fn one_of<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.random.int(0..items.len() as i32) as usize].clone()
    }
}
