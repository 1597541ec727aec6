//! Counts the blocks in a JPEG's first scan, after annexes B, C and F of ITU T.81. Nothing else can tell that its
//! declared size is false.

use std::cmp::Ordering;

/// A Huffman table.
#[derive(Clone, Copy)]
struct Table<'a> {
    /// How many codes have 1 bit, 2 bits and so on.
    counts: &'a [u8; 16],
    symbols: &'a [u8],
}

pub(super) struct Scan<'a> {
    pub is_progressive: bool,
    /// The DC and AC table of each block in a unit, which is a block or a few of each component.
    blocks: Vec<(Table<'a>, Option<Table<'a>>)>,
    /// How many units the declared size has, across and down.
    units: (u64, u64),
    /// From the scan's first byte to the end of the file.
    data: &'a [u8],
}

impl<'a> Scan<'a> {
    /// None if the file has arithmetic coding, leaves its tables out, or is in disorder.
    pub fn first(file: &'a [u8]) -> Option<Self> {
        let (mut rest, mut tables, mut frame) = (file.get(2..)?, [None; 32], None);
        loop {
            rest = &rest[rest.windows(2).position(|pair| matches!(pair, [0xff, 0xc0..=0xfe]))?..];
            let &[_, marker, high, low] = rest.first_chunk()?;
            let (segment, after) = rest.split_at_checked(2 + usize::from(u16::from_be_bytes([high, low])))?;
            let mut body = segment.get(4..)?;
            match marker {
                0xc0..=0xc2 => frame = Some((marker == 0xc2, body)),
                0xc4 => {
                    while let Some((&id, table)) = body.split_first() {
                        let (counts, table) = table.split_first_chunk::<16>()?;
                        let (symbols, more) = table.split_at_checked(counts.iter().map(|&n| usize::from(n)).sum())?;
                        *tables.get_mut(usize::from(id))? = Some(Table { counts, symbols });
                        body = more;
                    }
                }
                0xda => return Self::new(frame?, body, &tables, after),
                _ => {}
            }
            rest = after;
        }
    }

    fn new(frame: (bool, &[u8]), header: &[u8], tables: &[Option<Table<'a>>; 32], data: &'a [u8]) -> Option<Self> {
        let (is_progressive, (&[_, h1, h0, w1, w0, _], components)) = (frame.0, frame.1.split_first_chunk()?);
        let (width, height) = (u64::from(u16::from_be_bytes([w1, w0])), u64::from(u16::from_be_bytes([h1, h0])));
        let components = components.as_chunks::<3>().0;
        let sampling = |component: &[u8; 3]| (u64::from(component[1] >> 4), u64::from(component[1] & 15));
        let most = components.iter().map(sampling).fold((1, 1), |a, b| (a.0.max(b.0), a.1.max(b.1)));
        let (selectors, &[first_coefficient, _, _]) = header.get(1..)?.split_last_chunk()?;
        let (mut blocks, mut share) = (Vec::new(), (1, 1));
        for &[id, choice] in selectors.as_chunks().0 {
            let mut own = sampling(components.iter().find(|component| component[0] == id)?);
            if selectors.len() == 2 {
                // A component by itself goes block by block.
                std::mem::swap(&mut own, &mut share);
            }
            let ac = if is_progressive { None } else { Some(tables[16 + usize::from(choice & 15)]?) };
            blocks.extend(std::iter::repeat_n((tables[usize::from(choice >> 4)]?, ac), (own.0 * own.1) as usize));
        }
        let units = ((width * share.0).div_ceil(most.0 * 8), (height * share.1).div_ceil(most.1 * 8));
        (first_coefficient == 0 && !blocks.is_empty()).then_some(Self { is_progressive, blocks, units, data })
    }

    /// Whether it holds less than the declared size, or over a row of units more.
    pub fn length(&self) -> Ordering {
        // Stray bytes after a scan are common, and never read as this many units.
        const SURELY_PIXELS: u64 = 1 << 16;
        let (declared, mut count) = (self.units.0 * self.units.1, 0);
        let mut bits = Bits { rest: self.data, held: 0, count: 0, last_byte: 0 };
        let ends_with_a_unit = loop {
            if count > declared + SURELY_PIXELS {
                break true;
            }
            bits.fill();
            // Ones fill the last byte before a marker.
            if bits.count < 8 && bits.held.leading_ones() >= bits.count {
                let marker = bits.rest.iter().position(|&byte| byte != 0xff).map(|at| &bits.rest[at..]);
                let Some([0xd0..=0xd7, rest @ ..]) = marker else { break true };
                bits = Bits { rest, held: 0, count: 0, ..bits };
            } else if self.blocks.iter().all(|(dc, ac)| bits.block(dc, ac.as_ref()).is_some()) {
                count += 1;
            } else {
                break false;
            }
        };
        if count < declared {
            Ordering::Less
        } else if ends_with_a_unit && bits.last_byte != 0 && count > declared + self.units.0 {
            Ordering::Greater
        } else {
            Ordering::Equal
        }
    }
}

/// The bits up to the next marker.
struct Bits<'a> {
    rest: &'a [u8],
    /// The next bit is the highest.
    held: u64,
    count: u32,
    last_byte: u8,
}

impl Bits<'_> {
    fn fill(&mut self) {
        while self.count <= 56 {
            let ([byte @ 0xff, 0, rest @ ..] | [byte @ 0..=0xfe, rest @ ..]) = self.rest else { return };
            self.held |= u64::from(*byte) << (56 - self.count);
            (self.rest, self.count, self.last_byte) = (rest, self.count + 8, *byte);
        }
    }

    /// Passes a code and the value after it, and gives the code's symbol.
    fn symbol(&mut self, table: &Table) -> Option<u8> {
        if self.count < 32 {
            self.fill();
        }
        let (mut first_code, mut shorter) = (0, 0);
        for (&codes, length) in table.counts.iter().zip(1..) {
            let (codes, rank) = (usize::from(codes), (self.held >> (64 - length)) as usize - first_code);
            if rank < codes {
                let symbol = table.symbols[shorter + rank];
                let used = length + u32::from(symbol & 15);
                (self.count, self.held) = (self.count.checked_sub(used)?, self.held << used);
                return Some(symbol);
            }
            (first_code, shorter) = ((first_code + codes) * 2, shorter + codes);
        }
        None
    }

    fn block(&mut self, dc: &Table, ac: Option<&Table>) -> Option<()> {
        const END_OF_BLOCK: u8 = 0;
        self.symbol(dc)?;
        let mut coefficients = 1;
        while let Some(ac) = ac.filter(|_| coefficients < 64) {
            match self.symbol(ac)? {
                END_OF_BLOCK => break,
                symbol => coefficients += 1 + (symbol >> 4),
            }
        }
        Some(())
    }
}
