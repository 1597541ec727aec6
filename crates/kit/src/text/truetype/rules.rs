//! Which neighbours a font's own rules may treat otherwise in a word than when the two stand alone.
//!
//! Kerning looks at two glyphs, so shaping a pair shows all that it does. Ligatures and rules in context can look further.

use skrifa::raw::tables::gpos::{CursivePos, PairPos, PositionSubtables};
use skrifa::raw::tables::gsub::{LigatureSubst, SubstitutionSubtables};
use skrifa::raw::tables::layout::{
    ChainedSequenceContext, CoverageTable, FeatureList, LookupFlag, ScriptList, SequenceContext,
};
use skrifa::raw::{ReadError, TableProvider};
use skrifa::{FontRef, GlyphId, MetadataProvider, Tag};

type Answer = Result<bool, ReadError>;

/// The features that shaping turns on for text that runs rightwards and does not join.
const FEATURES: [&[u8; 4]; 17] = [
    b"rvrn", b"ltra", b"ltrm", b"rand", b"ccmp", b"locl", b"rlig", b"calt", b"clig", b"liga", b"rclt", b"abvm",
    b"blwm", b"mark", b"curs", b"dist", b"kern",
];
/// A font that needs more steps for one pair is not looked into, so that damage cannot make this slow.
const MOST_STEPS: usize = 20_000;

/// The numbers of the lookups in use, in the table of substitutions and in that of positions.
pub(super) struct Rules {
    substitutions: Vec<u16>,
    positions: Vec<u16>,
}

impl Rules {
    /// `None` if the font is damaged, or has rules of another kind.
    pub fn of(font: &FontRef) -> Option<Self> {
        let table = |tag| font.table_data(Tag::new(tag));
        let has_apple_kerning = table(b"kern").is_some_and(|kern| !kern.as_bytes().starts_with(&[0, 0]));
        if has_apple_kerning || [b"morx", b"kerx", b"trak"].into_iter().any(|tag| table(tag).is_some()) {
            return None;
        }
        let mut rules = Self { substitutions: Vec::new(), positions: Vec::new() };
        if table(b"GSUB").is_some() {
            let gsub = font.gsub().ok().filter(|gsub| gsub.feature_variations().is_none())?;
            rules.substitutions = in_use(gsub.script_list().ok()?, gsub.feature_list().ok()?)?;
        }
        if table(b"GPOS").is_some() {
            let gpos = font.gpos().ok().filter(|gpos| gpos.feature_variations().is_none())?;
            rules.positions = in_use(gpos.script_list().ok()?, gpos.feature_list().ok()?)?;
        }
        Some(rules)
    }

    /// Whether the glyph is the character's own, and of a kind that no rule steps over.
    pub fn is_plain(&self, font: &FontRef, character: char, glyph: GlyphId) -> bool {
        const BASE: u32 = 1;
        let classes = font.gdef().ok().and_then(|gdef| gdef.glyph_class_def()?.ok());
        font.charmap().map(character) == Some(glyph) && classes.is_none_or(|classes| classes.get(glyph) <= BASE)
    }

    /// Whether any rule but plain kerning could match across these neighbours.
    pub fn may_join(&self, font: &FontRef, first: GlyphId, second: GlyphId) -> bool {
        Search { first, second, steps: 0 }.all(self, font).unwrap_or(true)
    }
}

fn in_use(scripts: ScriptList, features: FeatureList) -> Option<Vec<u16>> {
    let mut required = Vec::new();
    for script in scripts.script_records() {
        let language = script.script(scripts.offset_data()).ok()?.default_lang_sys().transpose().ok()?;
        required.extend(language.map(|language| usize::from(language.required_feature_index())));
    }
    required.sort_unstable();
    let mut lookups = Vec::new();
    for (number, feature) in features.feature_records().iter().enumerate() {
        if FEATURES.contains(&&feature.feature_tag().to_be_bytes()) || required.binary_search(&number).is_ok() {
            let listed = feature.feature(features.offset_data()).ok()?.lookup_list_indices();
            lookups.extend(listed.iter().map(|lookup| lookup.get()));
        }
        if lookups.len() > MOST_STEPS {
            return None;
        }
    }
    lookups.sort_unstable();
    lookups.dedup();
    Some(lookups)
}

struct Search {
    first: GlyphId,
    second: GlyphId,
    steps: usize,
}

impl Search {
    fn all(&mut self, rules: &Rules, font: &FontRef) -> Answer {
        let skips = |flag: LookupFlag| flag.contains(LookupFlag::IGNORE_BASE_GLYPHS);
        let substitutes = |search: &mut Self, &number: &u16| {
            let lookup = font.gsub()?.lookup_list()?.lookups().get(number.into())?;
            Ok(match lookup.subtables()? {
                SubstitutionSubtables::Single(_) | SubstitutionSubtables::Multiple(_) => false,
                _ if skips(lookup.lookup_flag()) => true,
                SubstitutionSubtables::Ligature(all) => search.any(all.iter(), |it, table| it.ligature(table?))?,
                SubstitutionSubtables::Contextual(all) => search.any(all.iter(), |it, table| it.context(table?))?,
                SubstitutionSubtables::ChainContextual(all) => search.any(all.iter(), |it, table| it.chain(table?))?,
                SubstitutionSubtables::Alternate(_) | SubstitutionSubtables::Reverse(_) => true,
                SubstitutionSubtables::EmptyExtension => false,
            })
        };
        let moves = |search: &mut Self, &number: &u16| {
            let lookup = font.gpos()?.lookup_list()?.lookups().get(number.into())?;
            Ok(match lookup.subtables()? {
                PositionSubtables::Pair(_)
                | PositionSubtables::Contextual(_)
                | PositionSubtables::ChainContextual(_)
                    if skips(lookup.lookup_flag()) =>
                {
                    true
                }
                PositionSubtables::Pair(all) => search.any(all.iter(), |it, table| it.kerning(table?))?,
                PositionSubtables::Cursive(all) => search.any(all.iter(), |it, table| match table? {
                    CursivePos::Format1(table) => it.touches(table.coverage()),
                    _ => Ok(true),
                })?,
                PositionSubtables::Contextual(all) => search.any(all.iter(), |it, table| it.context(table?))?,
                PositionSubtables::ChainContextual(all) => search.any(all.iter(), |it, table| it.chain(table?))?,
                _ => false,
            })
        };
        Ok(self.any(&rules.substitutions, substitutes)? || self.any(&rules.positions, moves)?)
    }

    fn any<T>(&mut self, items: impl IntoIterator<Item = T>, test: impl Fn(&mut Self, T) -> Answer) -> Answer {
        for item in items {
            self.steps += 1;
            if self.steps > MOST_STEPS || test(self, item)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn touches(&self, coverage: Result<CoverageTable, ReadError>) -> Answer {
        coverage.map(|coverage| coverage.get(self.first).or(coverage.get(self.second)).is_some())
    }

    /// A pair with a value for its second glyph keeps that from starting the next pair.
    fn kerning(&self, table: PairPos) -> Answer {
        let (coverage, values) = match table {
            PairPos::Format1(table) => (table.coverage()?, table.value_format2()),
            PairPos::Format2(table) => (table.coverage()?, table.value_format2()),
            _ => return Ok(true),
        };
        Ok(!values.is_empty() && coverage.get(self.first).is_some())
    }

    fn ligature(&mut self, table: LigatureSubst) -> Answer {
        let LigatureSubst::Format1(table) = table else { return Ok(true) };
        let Some(place) = table.coverage()?.get(self.first) else { return Ok(false) };
        self.any(table.ligature_sets().get(place as usize)?.ligatures().iter(), |search, ligature| {
            Ok(ligature?.component_glyph_ids().first().is_some_and(|next| GlyphId::from(next.get()) == search.second))
        })
    }

    fn context(&self, table: SequenceContext) -> Answer {
        self.touches(match table {
            SequenceContext::Format1(table) => table.coverage(),
            SequenceContext::Format2(table) => table.coverage(),
            SequenceContext::Format3(table) => table.coverages().get(0),
            _ => return Ok(true),
        })
    }

    /// A rule that looks ahead may start at the first glyph, and one that only looks back at the second.
    fn chain(&mut self, table: ChainedSequenceContext) -> Answer {
        let sides = [(self.first, self.second, true), (self.second, self.first, false)];
        self.any(sides, |search, (own, other, is_ahead)| {
            // Whether `other` fits the rule's next input, what follows its input, and what precedes it.
            let fits = |input: Option<bool>, ahead: Option<bool>, behind: Option<bool>| match input.or(ahead) {
                Some(fits) => fits && is_ahead,
                None => behind == Some(true) && !is_ahead,
            };
            match &table {
                ChainedSequenceContext::Format1(table) => {
                    let set = table.coverage()?.get(own).and_then(|at| table.chained_seq_rule_sets().get(at as usize));
                    let Some(set) = set.transpose()? else { return Ok(false) };
                    search.any(set.chained_seq_rules().iter(), |_, rule| {
                        let lists =
                            rule.map(|it| [it.input_sequence(), it.lookahead_sequence(), it.backtrack_sequence()])?;
                        let [input, ahead, behind] =
                            lists.map(|list| Some(GlyphId::from(list.first()?.get()) == other));
                        Ok(fits(input, ahead, behind))
                    })
                }
                ChainedSequenceContext::Format2(table) if table.coverage()?.get(own).is_some() => {
                    let set = table.chained_class_seq_rule_sets().get(table.input_class_def()?.get(own) as usize);
                    let Some(set) = set.transpose()? else { return Ok(false) };
                    // A list of classes that no rule needs may be left out.
                    let classes = [table.input_class_def(), table.lookahead_class_def(), table.backtrack_class_def()];
                    let classes = classes.map(|classes| classes.map_or(0, |classes| classes.get(other)));
                    search.any(set.chained_class_seq_rules().iter(), |_, rule| {
                        let lists =
                            rule.map(|it| [it.input_sequence(), it.lookahead_sequence(), it.backtrack_sequence()])?;
                        let has = |list: usize| Some(u32::from(lists[list].first()?.get()) == classes[list]);
                        Ok(fits(has(0), has(1), has(2)))
                    })
                }
                ChainedSequenceContext::Format2(_) => Ok(false),
                ChainedSequenceContext::Format3(table) => {
                    let next = [
                        (table.input_coverages(), 1),
                        (table.lookahead_coverages(), 0),
                        (table.backtrack_coverages(), 0),
                    ];
                    let [input, ahead, behind] = next.map(|(list, at)| {
                        (at < list.len()).then(|| list.get(at).map_or(true, |it| it.get(other).is_some()))
                    });
                    Ok(table.input_coverages().get(0)?.get(own).is_some() && fits(input, ahead, behind))
                }
                _ => Ok(true),
            }
        })
    }
}
