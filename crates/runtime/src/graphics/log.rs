//! The story of a game's devices.

/// Older lines are forgotten, so a game may switch device for ever.
const MOST_LINES: usize = 200;

/// Which devices were started, passed over and lost, and why.
#[derive(Clone, Debug, Default)]
pub struct DeviceLog {
    lines: Vec<String>,
}

impl DeviceLog {
    /// Adds a line about an ordinary event.
    pub fn record(&mut self, line: String) {
        if self.lines.len() == MOST_LINES {
            self.lines.remove(0);
        }
        self.lines.push(line);
    }

    /// Adds a line that a player may need, and prints it unless it is there already.
    pub fn report(&mut self, line: String) {
        if !self.lines.contains(&line) {
            crate::print_line(format_args!("note: {line}"));
        }
        self.record(line);
    }

    /// The latest 200 lines, oldest first.
    pub fn lines(&self) -> &[String] {
        &self.lines
    }
}
