//! The sound effects and the music, which `art/make.py` writes.

use backbuffer::prelude::*;

macro_rules! sounds {
    ($($name:ident),*) => {
        /// The effects of play. Menus have their own.
        #[derive(Clone)]
        pub struct Sounds {
            $(pub $name: Sound),*
        }

        impl Sounds {
            pub fn load(ctx: &mut Context) -> Result<Self> {
                Ok(Self { $($name: effect(ctx, stringify!($name))?),* })
            }
        }
    };
}

sounds!(
    blaster, spread, laser, seeker, bolt, thump, hit, clink, blast, quake, jump, land, splash, hurt, down, crystal,
    upgrade, checkpoint, alarm
);

pub fn effect(ctx: &mut Context, name: &str) -> Result<Sound> {
    ctx.load(format!("sounds/{name}.wav"))
}

pub fn music_file(name: &str) -> String {
    format!("music/{name}.ogg")
}

/// Loops a tune, in place of the one that is playing.
pub fn play_tune(ctx: &mut Context, name: &str) -> Result {
    let tune: Music = ctx.load(music_file(name))?;
    ctx.audio.play_music(&tune);
    Ok(())
}

/// Plays a tune once, in place of the one that is playing.
pub fn play_jingle(ctx: &mut Context, name: &str) -> Result {
    play_tune(ctx, name)?;
    ctx.audio.music().once();
    Ok(())
}
