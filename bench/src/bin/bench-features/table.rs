//! The cases, their timing, and the table of results.

use std::io::Write;
use std::time::{Duration, Instant};

use backbuffer::{Error, Result};

/// A case that costs more than so many times its neighbour is flagged.
const MOST_RATIO: f64 = 3.0;
/// So is one that grows more than so many times as fast as its job, and as its neighbour, which has the same caches.
const MOST_GROWTH: f64 = 1.5;

/// A job that takes longer is timed once.
const LONG: Duration = Duration::from_secs(1);

/// What to time.
pub struct Plan {
    pub words: Vec<String>,
    pub scales: &'static [usize],
    pub has_neighbours: bool,
    pub least_time: Duration,
}

impl Plan {
    pub fn wants(&self, name: &str) -> bool {
        self.words.is_empty() || self.words.iter().any(|word| name.contains(word))
    }
}

/// Work to repeat.
pub struct Job {
    run: Box<dyn FnMut() -> Result>,
    /// The size of its input, if that is a file.
    bytes: u64,
}

impl Job {
    pub fn new<T>(mut run: impl FnMut() -> Result<T> + 'static) -> Result<Self> {
        Ok(Self { run: Box::new(move || run().map(|made| drop(std::hint::black_box(made)))), bytes: 0 })
    }

    pub fn reading(self, bytes: u64) -> Self {
        Self { bytes, ..self }
    }

    fn time(mut self, least_time: Duration) -> Result<Timing> {
        let mut once = || {
            let start = Instant::now();
            (self.run)().map(|()| start.elapsed())
        };
        // The first run fills caches, which only a short job feels.
        let (first, began) = (once()?, Instant::now());
        let mut times = if first > LONG { vec![first] } else { Vec::new() };
        while first <= LONG && times.len() < 3 || first + began.elapsed() < least_time {
            times.push(once()?);
        }
        times.sort();
        Ok(Timing { milliseconds: times[times.len() / 2].as_secs_f64() * 1e3, bytes: self.bytes })
    }
}

/// Why a case cannot run on this machine. It is no failure.
#[derive(Debug)]
pub struct Lacking(pub String);

impl std::fmt::Display for Lacking {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "it needs {}", self.0)
    }
}

impl std::error::Error for Lacking {}

#[derive(Clone, Copy)]
struct Timing {
    milliseconds: f64,
    bytes: u64,
}

/// Names a case as the neighbour of others.
#[derive(Clone, Copy)]
pub struct Id(usize);

/// Makes a job at 1 or 10 times the usual size.
pub type Make = Box<dyn Fn(usize) -> Result<Job>>;

pub struct Case {
    id: Id,
    name: String,
    make: Make,
    neighbour: Option<Id>,
    /// How many times its neighbour's job its own is. With none, that goes by the sizes of their files.
    share: Option<f64>,
    growth: f64,
}

impl Case {
    pub fn id(&self) -> Id {
        self.id
    }

    pub fn beside(&mut self, neighbour: Id) -> &mut Self {
        self.neighbour = Some(neighbour);
        self
    }

    /// It has `share` times as many pixels, vertices or the like as its neighbour.
    pub fn share(&mut self, share: f64) -> &mut Self {
        self.share = Some(share);
        self
    }

    pub fn per_byte(&mut self) -> &mut Self {
        self.share = None;
        self
    }

    /// Its larger size should cost nothing more.
    pub fn constant(&mut self) -> &mut Self {
        self.growth = 1.0;
        self
    }
}

#[derive(Default)]
pub struct Table {
    cases: Vec<Case>,
}

impl Table {
    pub fn add(&mut self, name: impl Into<String>, make: impl Fn(usize) -> Result<Job> + 'static) -> &mut Case {
        let (id, name, make) = (Id(self.cases.len()), name.into(), Box::new(make));
        self.cases.push_mut(Case { id, name, make, neighbour: None, share: Some(1.0), growth: 10.0 })
    }

    /// Times the cases in order, and prints each as it ends.
    pub fn print(&self, plan: &Plan) -> Result {
        let wanted: Vec<_> = self.cases.iter().filter(|case| plan.wants(&case.name)).collect();
        let (mut timings, mut out) = (vec![Vec::new(); self.cases.len()], std::io::stdout());
        if !wanted.is_empty() {
            writeln!(out, "| Case | ms | ms at 10 times | Growth | Neighbour | Ratio | Ratio at 10 times | Flags |")?;
            writeln!(out, "{}|", "| --- ".repeat(8))?;
        }
        for case in wanted {
            let neighbour = case.neighbour.filter(|_| plan.has_neighbours).map(|id| &self.cases[id.0]);
            let timed = [case].into_iter().chain(neighbour).try_for_each(|case| -> Result {
                for &scale in &plan.scales[timings[case.id.0].len()..] {
                    timings[case.id.0].push((case.make)(scale)?.time(plan.least_time)?);
                }
                Ok(())
            });
            match timed {
                Ok(()) => writeln!(out, "{}", row(case, neighbour, &timings))?,
                Err(error) if error.downcast_ref::<Lacking>().is_some() => {
                    writeln!(out, "| {} | | | | | | | not run: {error} |", case.name)?;
                }
                Err(error) => return Err(Error::new(format!("{}: {error}", case.name))),
            }
        }
        Ok(())
    }
}

fn row(case: &Case, neighbour: Option<&Case>, timings: &[Vec<Timing>]) -> String {
    let (own, other) = (&timings[case.id.0], neighbour.map_or(&[][..], |it| &timings[it.id.0]));
    let growth_of = |sizes: &[Timing]| Some(sizes.get(1)?.milliseconds / sizes[0].milliseconds);
    let ratio = |size: usize| {
        let (own, other) = (own.get(size)?, other.get(if case.growth == 1.0 { 0 } else { size })?);
        Some(own.milliseconds / other.milliseconds / case.share.unwrap_or(own.bytes as f64 / other.bytes as f64))
    };
    let fair_growth =
        case.growth * neighbour.and_then(|it| Some(growth_of(other)? / it.growth)).unwrap_or(1.0).max(1.0);
    let flags = [
        ("SLOW", [ratio(0), ratio(1)].iter().flatten().any(|&ratio| ratio > MOST_RATIO)),
        ("GROWS", growth_of(own).is_some_and(|growth| growth > MOST_GROWTH * fair_growth)),
    ];
    let flags: Vec<_> = flags.iter().filter(|flag| flag.1).map(|flag| flag.0).collect();
    let neighbour = neighbour.map(|it| match case.share {
        Some(1.0) => it.name.clone(),
        Some(share) => format!("{}, times {}", it.name, figure(Some(share))),
        None => format!("{}, for each byte", it.name),
    });
    let [usual, large] = [0, 1].map(|size| figure(own.get(size).map(|it| it.milliseconds)));
    let [growth, ratio, large_ratio] = [growth_of(own), ratio(0), ratio(1)].map(figure);
    let cells =
        [&case.name, &usual, &large, &growth, &neighbour.unwrap_or_default(), &ratio, &large_ratio, &flags.join(" ")];
    format!("| {} |", cells.map(String::as_str).join(" | "))
}

/// With three digits that count.
pub fn figure(number: Option<f64>) -> String {
    number.map(|it| format!("{it:.*}", (2.0 - it.log10().floor()).clamp(0.0, 4.0) as usize)).unwrap_or_default()
}
