//! The things that a player can press, and the things that a game asks about.

use serde::{Deserialize, Serialize};

use super::{Key, PadAxis, PadButton};

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum MouseButton {
    /// The primary button.
    Left,
    /// The secondary button.
    Right,
    /// The wheel, pressed.
    Middle,
    /// The rear side button.
    Back,
    /// The front side button.
    Forward,
    /// Any further button, by the system's number for it.
    Other(u16),
}

/// An action that every game has, named for a gamepad's button. Each lists the first player's default keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Button {
    /// Jump or confirm: Space or Z.
    A,
    /// Fire or cancel: X.
    B,
    /// C.
    X,
    /// V.
    Y,
    /// The left shoulder: Q.
    L,
    /// The right shoulder: E.
    R,
    /// Either Enter key.
    Start,
    /// Tab.
    Select,
    /// The up arrow or W.
    Up,
    /// The down arrow or S.
    Down,
    /// The left arrow or A.
    Left,
    /// The right arrow or D.
    Right,
}

impl Button {
    /// Every button.
    pub const ALL: [Self; 12] = {
        use Button::*;
        [Up, Down, Left, Right, A, B, X, Y, L, R, Start, Select]
    };
}

/// What a player does, whichever key or button does it: a [`Button`], or a name that the game defines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Action(pub &'static str);

impl From<&'static str> for Action {
    fn from(name: &'static str) -> Self {
        Self(name)
    }
}

impl From<Button> for Action {
    // Saved bindings hold these names. The prefix leaves plain words to the game.
    fn from(button: Button) -> Self {
        Self(match button {
            Button::A => "Button::A",
            Button::B => "Button::B",
            Button::X => "Button::X",
            Button::Y => "Button::Y",
            Button::L => "Button::L",
            Button::R => "Button::R",
            Button::Start => "Button::Start",
            Button::Select => "Button::Select",
            Button::Up => "Button::Up",
            Button::Down => "Button::Down",
            Button::Left => "Button::Left",
            Button::Right => "Button::Right",
        })
    }
}

/// A real thing that a player can press, and so bind to an [`Action`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Source {
    /// A key.
    Key(Key),
    /// A mouse button.
    Mouse(MouseButton),
    /// A gamepad's button.
    Pad(PadButton),
    /// A stick pushed right or down, or a trigger pulled.
    Plus(PadAxis),
    /// A stick pushed left or up.
    Minus(PadAxis),
}

impl Source {
    /// Whether it is on a gamepad.
    pub fn is_on_pad(self) -> bool {
        !matches!(self, Self::Key(_) | Self::Mouse(_))
    }

    /// The name to show a player, whatever the keyboard's layout.
    pub(super) fn name(self) -> String {
        let (axis, across, along) = match self {
            Self::Key(key) => return key.name(),
            Self::Mouse(MouseButton::Other(number)) => return format!("Mouse {number}"),
            Self::Mouse(button) => return format!("Mouse {button:?}"),
            Self::Pad(button) => return button.name().into(),
            Self::Plus(axis) => (axis, "Right", "Down"),
            Self::Minus(axis) => (axis, "Left", "Up"),
        };
        match axis {
            PadAxis::LeftX => format!("Stick {across}"),
            PadAxis::LeftY => format!("Stick {along}"),
            PadAxis::RightX => format!("R Stick {across}"),
            PadAxis::RightY => format!("R Stick {along}"),
            PadAxis::LeftTrigger => "LT".into(),
            PadAxis::RightTrigger => "RT".into(),
        }
    }
}

/// An action or a source, so that one function can ask about either.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Control {
    /// Whatever is bound to an action.
    Action(Action),
    /// One key or button, whatever it is bound to.
    Source(Source),
}

/// The sources of an action: one, an array of one kind, or a tuple of up to six of any kinds.
pub trait Sources {
    /// All of them, in order.
    fn list(self) -> Vec<Source>;
}

impl<T: Into<Source>, const N: usize> Sources for [T; N] {
    fn list(self) -> Vec<Source> {
        self.map(Into::into).into()
    }
}

macro_rules! tuples {
    ($(($($kind:ident $place:tt),*))*) => {$(
        impl<$($kind: Into<Source>),*> Sources for ($($kind,)*) {
            fn list(self) -> Vec<Source> {
                vec![$(self.$place.into()),*]
            }
        }
    )*};
}
tuples!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) (A 0, B 1, C 2, D 3, E 4) (A 0, B 1, C 2, D 3, E 4, F 5));

macro_rules! conversions {
    ($($kind:ty $(: $variant:ident)?),*; $($action:ty),*) => {
        $(
            $(impl From<$kind> for Source {
                fn from(source: $kind) -> Self {
                    Self::$variant(source)
                }
            })?

            impl From<$kind> for Control {
                fn from(source: $kind) -> Self {
                    Self::Source(source.into())
                }
            }

            impl Sources for $kind {
                fn list(self) -> Vec<Source> {
                    vec![self.into()]
                }
            }
        )*
        $(impl From<$action> for Control {
            fn from(action: $action) -> Self {
                Self::Action(action.into())
            }
        })*
    };
}
conversions!(Source, Key: Key, MouseButton: Mouse, PadButton: Pad, PadAxis: Plus; Action, Button, &'static str);
