//! Plays Outpost.

fn main() -> backbuffer::Result {
    outpost::game().run(outpost::Title::new)
}
