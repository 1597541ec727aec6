//! Balls that bounce off each other. Up and Down change how many, B switches between the quadtree and brute force,
//! and C hides the quadtree's cells.

use std::time::{Duration, Instant};

use backbuffer::prelude::*;

const COUNTS: [usize; 8] = [500, 1_000, 2_000, 5_000, 10_000, 20_000, 50_000, 100_000];
const FIELD: Rect = rect(0.0, 64.0, 1280.0, 656.0);
/// Brute force carries on in the next tick after this many tests, so that the window still answers.
const TESTS_PER_TICK: usize = 2_500_000;
const PALETTE: [u32; 4] = [0x47d0e0, 0x58b86e, 0xffc445, 0xe07f86];

struct Ball {
    center: Vec2,
    velocity: Vec2,
    handle: Handle,
}

/// A search for the balls whose boxes overlap.
#[derive(Default)]
struct Search {
    pairs: Vec<(usize, usize)>,
    /// How many balls have been compared with all later ones.
    done: usize,
    /// Only shown: the balls move alike on a fast machine and on a slow one.
    spent: Duration,
}

#[derive(Default)]
struct Balls {
    balls: Vec<Ball>,
    radius: f32,
    /// Each ball's box, with its index.
    tree: QuadTree<usize>,
    search: Search,
    /// The pairs and the time of the latest finished search.
    found: Option<(usize, Duration)>,
    step: usize,
    brute_force: bool,
    hides_cells: bool,
}

fn box_around(center: Vec2, radius: f32) -> Rect {
    Rect::from_center(center, Vec2::splat(2.0 * radius))
}

impl Balls {
    fn scatter(&mut self, random: &mut Random) -> Result {
        let count = COUNTS[self.step];
        // The balls cover the same share of the field at any count.
        self.radius = 0.18 * (FIELD.w * FIELD.h / count as f32).sqrt();
        (self.balls, self.tree) = Default::default();
        for index in 0..count {
            let center = FIELD.min() + FIELD.size() * vec2(random.float(0.0..1.0), random.float(0.0..1.0));
            let velocity = vec2(random.float(-12.0..12.0), random.float(-12.0..12.0)) * self.radius;
            let handle = self.tree.insert(box_around(center, self.radius), index)?;
            self.balls.push(Ball { center, velocity, handle });
        }
        Ok(())
    }

    fn search_tree(&mut self) -> Result {
        for ball in &self.balls {
            self.tree.move_to(ball.handle, box_around(ball.center, self.radius))?;
        }
        self.search.pairs.extend(self.tree.pairs().map(|[(_, &a), (_, &b)]| (a.min(b), a.max(b))));
        self.search.done = self.balls.len();
        Ok(())
    }

    fn search_by_brute_force(&mut self) {
        let boxes: Vec<_> = self.balls.iter().map(|ball| box_around(ball.center, self.radius)).collect();
        let (search, mut tests) = (&mut self.search, 0);
        while search.done < boxes.len() && tests < TESTS_PER_TICK {
            let (a, later) = (search.done, search.done + 1..boxes.len());
            tests += later.len();
            search.pairs.extend(later.filter(|&b| boxes[a].overlaps(boxes[b])).map(|b| (a, b)));
            search.done += 1;
        }
    }

    fn bounce(&mut self, pairs: &[(usize, usize)], dt: f32) {
        for &(a, b) in pairs {
            let apart = self.balls[b].center - self.balls[a].center;
            let closing = (self.balls[a].velocity - self.balls[b].velocity).dot(apart);
            if closing > 0.0 && apart.length() < 2.0 * self.radius {
                let exchanged = apart * (closing / apart.length_squared());
                self.balls[a].velocity -= exchanged;
                self.balls[b].velocity += exchanged;
            }
        }
        let inside = FIELD.grown(-self.radius);
        for ball in &mut self.balls {
            let wanted = ball.center + ball.velocity * dt;
            ball.center = wanted.clamp(inside.min(), inside.max());
            ball.velocity = Vec2::select(ball.center.cmpeq(wanted), ball.velocity, -ball.velocity);
        }
    }

    fn status(&self) -> String {
        let (count, method) = (self.balls.len(), if self.brute_force { "brute force" } else { "quadtree" });
        let mut status = format!("{count} balls, {method}:");
        if let Some((pairs, spent)) = self.found {
            status += &format!(" {pairs} pairs in {:.2} ms", spent.as_secs_f64() * 1e3);
        }
        if self.search.done > 0 {
            let left = 1.0 - self.search.done as f32 / count as f32;
            status += &format!(" ({:.0}% after {} ms)", 100.0 * (1.0 - left * left), self.search.spent.as_millis());
        }
        status
    }
}

impl Scene for Balls {
    fn update(&mut self, ctx: &mut Context) -> Result {
        let [more, fewer, switch, cells] = [Key::Up, Key::Down, Key::B, Key::C].map(|key| ctx.input.pressed(key));
        let step = (self.step + usize::from(more)).saturating_sub(fewer.into()).min(COUNTS.len() - 1);
        if switch || step != self.step {
            (self.step, self.search, self.found) = (step, Search::default(), None);
        }
        if self.balls.len() != COUNTS[step] {
            self.scatter(&mut ctx.random)?;
        }
        self.brute_force ^= switch;
        self.hides_cells ^= cells;

        let began = Instant::now();
        match self.brute_force {
            true => self.search_by_brute_force(),
            false => self.search_tree()?,
        }
        self.search.spent += began.elapsed();
        if self.search.done == self.balls.len() {
            let Search { mut pairs, spent, .. } = std::mem::take(&mut self.search);
            self.found = Some((pairs.len(), spent));
            // In one order, both ways of searching give the same bounces.
            pairs.sort_unstable();
            self.bounce(&pairs, ctx.time.dt);
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x17122b));
        if !self.brute_force && !self.hides_cells {
            for cell in self.tree.cells() {
                canvas.rect(Rect::new(cell.min(), cell.size() + 1.0), Color::hex(0x573876)).outline(1.0);
            }
        }
        for (ball, &color) in self.balls.iter().zip(PALETTE.iter().cycle()) {
            canvas.circle(ball.center, self.radius, Color::hex(color));
        }
        canvas.rect(rect(0.0, 0.0, FIELD.w, FIELD.y), Color::BLACK);
        canvas.text(&self.status(), vec2(12.0, 10.0)).scale(2.0);
        canvas.text("Up, Down: count   B: method   C: cells", vec2(12.0, 38.0)).scale(2.0).color(Color::hex(0xa6b5d0));
    }

    fn inspect(&self, inspector: &mut Inspector) {
        inspector.watch("balls", self.balls.len());
        inspector.watch("pairs", self.found.map_or(0, |found| found.0));
        inspector.quadtree(&self.tree);
    }
}

fn main() -> Result {
    Game::new("Balls").size(1280, 720).run(|_| Ok(Balls::default()))
}
