"""The music."""

from .score import Tune

# The scouts' theme, which the title and the ending share.
THEME = """
    Am A4:6 E5:2 E5:6 D5:2 | F C5:4 D5:2 E5:2 A4:8 | C G4:6 C5:2 E5:4 G5:4 | G D5:12 -:4 |
    Am A4:6 E5:2 E5:6 G5:2 | F A5:6 G5:2 F5:4 E5:4 | Dm D5:6 E5:2 F5:4 A5:4 | E G#5:8 E5:6 -:2 |
    F A5:6 G5:2 A5:4 C6:4 | G B5:6 A5:2 G5:4 D5:4 | Em E5:4 G5:4 B5:6 G5:2 | Am A5:8 E5:6 -:2 |
    F F5:6 E5:2 F5:4 A5:4 | G G5:6 F5:2 G5:4 B5:4 |
"""
RIDGE_CALL = """
    Em E5:3 E5:3 B4:2 E5:2 F#5:2 G5:4 | Em F#5:2 E5:2 D5:2 E5:6 B4:4 | C C5:3 E5:3 G5:2 A5:4 G5:2 E5:2 |
    D F#5:3 G5:3 A5:2 D5:6 -:2 | Em E5:3 E5:3 B4:2 E5:2 F#5:2 G5:4 | G B5:3 A5:3 G5:2 D5:4 G5:4 |
"""
RIDGE = f"""
    {RIDGE_CALL} Am A5:3 G5:3 E5:2 C5:4 E5:4 | B F#5:6 D#5:2 B4:6 -:2 |
    {RIDGE_CALL} C C6:3 B5:3 A5:2 G5:4 F#5:4 | Em E5:12 -:4 |
    C G5:6 E5:2 G5:4 C6:4 | D A5:6 F#5:2 A5:4 D6:4 | Bm B5:4 A5:2 F#5:2 D5:4 F#5:4 | Em G5:4 F#5:2 G5:2 E5:8 |
    Am A4:2 C5:2 E5:2 A5:6 G5:2 A5:2 | C C6:6 B5:2 A5:4 G5:4 | B F#5:3 F#5:3 G5:2 A5:4 F#5:4 |
    B B5:8 A5:2 G5:2 F#5:2 D#5:2
"""
FALLS_CALL = """
    Dm D5:2 F5:2 A5:6 G5:2 F5:2 A5:2 | C G5:6 E5:2 C5:8 | Bb Bb4:2 D5:2 F5:6 E5:2 D5:2 F5:2 | F C5:6 A4:2 C5:4 F5:4 |
    Gm G5:6 A5:2 Bb5:4 G5:4 | Dm A5:6 F5:2 D5:4 F5:4 |
"""
FALLS = f"""
    {FALLS_CALL} Bb G5:4 F5:4 D5:4 F5:4 | A E5:12 -:4 |
    {FALLS_CALL} A E5:4 G5:4 F5:2 E5:2 C#5:4 | Dm D5:12 -:4 |
    Bb D6:6 C6:2 Bb5:4 F5:4 | C C6:6 Bb5:2 G5:4 E5:4 | Am A5:4 C6:4 E6:4 C6:4 | Dm D6:8 A5:8 |
    Gm Bb5:6 A5:2 G5:4 Bb5:4 | F A5:6 G5:2 F5:4 A5:4 | A G5:4 E5:4 C#5:4 E5:4 | A A5:12 -:4
"""
CONDUIT_CALL = """
    F#m F#5:2 -:1 F#5:2 -:1 C#5:2 F#5:2 A5:2 G#5:2 E5:2 | F#m F#5:6 C#6:6 A5:4 |
    D D5:2 -:1 D5:2 -:1 A4:2 D5:2 F#5:2 A5:2 F#5:2 | E G#5:6 B5:6 E5:4 |
"""
CONDUIT = f"""
    {CONDUIT_CALL} {CONDUIT_CALL}
    Bm B5:6 A5:2 F#5:4 D5:4 | A C#6:6 B5:2 A5:4 E5:4 | D D6:6 C#6:2 A5:4 F#5:4 | E B5:8 G#5:4 B5:4 |
    Bm D6:3 C#6:3 B5:2 F#5:8 | D A5:3 B5:3 D6:2 F#6:8 | C# F6:4 C#6:4 G#5:4 F5:4 | C# G#5:8 C#5:6 -:2
"""
VAULT = """
    Cm C5:4 -:2 Eb5:2 G5:6 F#5:2 | Cm G5:8 -:8 | Ab Ab4:4 -:2 C5:2 Eb5:6 D5:2 | G D5:8 B4:4 -:4 |
    Cm C5:4 -:2 Eb5:2 G5:6 Bb5:2 | Ab C6:6 Ab5:2 Eb5:8 | Fm F5:4 Ab5:4 G5:4 F5:4 | G G5:12 -:4 |
    Fm Ab5:6 G5:2 F5:4 C5:4 | Cm Eb5:6 F5:2 G5:8 | Db F5:6 Ab5:2 Db6:4 C6:4 | G B5:8 G5:8 |
    Ab C6:4 Bb5:2 Ab5:2 Eb5:8 | Fm Ab5:4 G5:2 F5:2 C5:8 | Db Db5:4 F5:4 Ab5:4 F5:4 | G D5:8 B4:4 G4:4
"""
BOSS_CALL = """
    Gm G4:2 G5:2 G4:1 G4:1 F5:2 G4:2 Db5:2 D5:4 | Gm Bb4:2 C5:2 Db5:2 D5:2 F5:3 D5:3 Bb4:2 |
    Ab Ab4:2 Ab5:2 Ab4:1 Ab4:1 G5:2 Ab4:2 D5:2 Eb5:4 |
"""
BOSS = f"""
    {BOSS_CALL} D F#5:3 A5:3 F#5:2 D5:8 | {BOSS_CALL} D A5:3 C6:3 A5:2 D6:8 |
    Eb Bb5:6 G5:6 Eb5:4 | F C6:6 A5:6 F5:4 | Gm D6:4 C6:2 Bb5:2 G5:4 Bb5:4 | Gm D6:12 -:4 |
    Cm Eb6:3 D6:3 C6:2 G5:8 | Ab C6:3 Bb5:3 Ab5:2 Eb5:8 | D D5:2 F#5:2 A5:2 C6:2 D5:2 F#5:2 A5:2 C6:2 | D D6:8 F#5:8
"""
CLEAR = "C G4:2 C5:2 E5:2 G5:4 E5:2 G5:4 | Bb Bb5:3 F5:3 Bb5:2 D6:3 Bb5:3 D6:2 | C C6:12 -:4"
LOST = "Am E5:4 C5:4 A4:6 B4:2 | Dm D5:4 F5:4 E5:4 D5:4 | E B4:8 G#4:8 | Am A4:16"
HELD = "0-----------...."

TUNES = {
    "title": Tune(
        112, THEME + "Am C6:4 B5:4 A5:8 | E B5:12 -:4", "0--0--0-0--0--2-", "0123432101234321", "k.h.s.hkk.h.s.h."
    ),
    "ridge": Tune(150, RIDGE, "0-003-000-003-20", "..3...4...3..45.", "k.h.s.hkk.h.s.hh"),
    "falls": Tune(132, FALLS, "0--0--2-3--2--0-", "5432543265436543", "k.hhs.h.hkh.s.hh", lead="square"),
    "conduit": Tune(168, CONDUIT, "0303030303030323", "3.45.43.3.45.46.", "k.hhs.hhk.hhs.hk", lead="saw"),
    "vault": Tune(104, VAULT, "0-.0..0-..0.3-2-", "3..5..4..6..5.4.", "k..h..k.s..h.hk.", lead="bell"),
    "boss": Tune(172, BOSS, "00300300003003-2", "3-.3-.4-3-.3-.5-", "k.hks.hkk.hks.ks", lead="saw"),
    "ending": Tune(
        92, THEME + "A C#6:8 E6:8 | A A5:16", "0-----2-3-----2-", "0-2-3-4-5-4-3-2-", "k.......h...h...", lead="bell"
    ),
    "clear": Tune(160, CLEAR, "0--0--0-0-------", "0123456-3456----", "k..k..k.s.......", loops=False),
    "lost": Tune(108, LOST, HELD, "3---2---1---0---", "", lead="square", loops=False),
}
