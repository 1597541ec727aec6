//! The one texture that all draws read, so that nothing but blending ends a batch.

use backbuffer_geom::IVec2;
use etagere::{AllocId, AtlasAllocator};

use crate::card::{Card, Corner, PIXEL_FORMAT, extent};

/// The side of a page: the most that WebGL 2 promises.
const PAGE: i32 = 2048;
/// A gibibyte.
const MOST_PAGES: u32 = 64;
/// With this many pages, it rather uploads again what the present list does not use than grows.
const THRIFTY_PAGES: usize = 16;
/// With fewer, what has been unused for this many lists makes way.
const IDLE_LISTS: u64 = 300;
/// Sizes are rounded up to this, which keeps a page's count within the allocator's 16 bits.
const GRAIN: IVec2 = IVec2::new(16, 8);

/// A claim on some room, which may be taken away between lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lease {
    slot: usize,
    number: u64,
}

/// The top left texel of some room.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub page: u32,
    pub at: IVec2,
}

impl Spot {
    /// As `common.wgsl` reads it.
    pub fn word(self) -> u32 {
        self.page << 22 | (self.at.y as u32) << 11 | self.at.x as u32
    }

    pub fn moved(self, offset: IVec2) -> Self {
        Self { at: self.at + offset, ..self }
    }
}

#[derive(Debug)]
struct Tenant {
    number: u64,
    spot: Spot,
    id: AllocId,
    last_used: u64,
}

pub(crate) struct Atlas {
    pub view: wgpu::TextureView,
    pages: Vec<AtlasAllocator>,
    tenants: Vec<Option<Tenant>>,
    vacant: Vec<usize>,
    leases: u64,
    /// Counts lists.
    pub now: u64,
    /// When it last evicted, and how idle those were.
    evicted: (u64, u64),
}

fn texture(card: &Card, pages: usize) -> wgpu::TextureView {
    // Being an attachment lets OpenGL copy from it, and clear it with no upload.
    card.texture("atlas", PIXEL_FORMAT, IVec2::splat(PAGE), Some(pages as u32), wgpu::TextureUsages::RENDER_ATTACHMENT)
}

fn empty_page() -> AtlasAllocator {
    AtlasAllocator::new(etagere::size2(PAGE, PAGE))
}

impl Atlas {
    pub fn new(card: &Card) -> Self {
        let (tenants, vacant, leases, now, evicted) = Default::default();
        Self { view: texture(card, 1), pages: vec![empty_page()], tenants, vacant, leases, now, evicted }
    }

    pub fn corner(&self, spot: Spot) -> Corner<'_> {
        Corner { texture: self.view.texture(), layer: spot.page, at: spot.at }
    }

    /// Where the room is, if it is still held. It then stays so until the next list.
    #[inline]
    pub fn renew(&mut self, lease: Lease) -> Option<Spot> {
        let tenant = self.tenants.get_mut(lease.slot)?.as_mut().filter(|tenant| tenant.number == lease.number)?;
        tenant.last_used = self.now;
        Some(tenant.spot)
    }

    /// Finds room of at most a page's size. Where there is none, the card fails.
    pub fn lease(&mut self, card: &Card, size: IVec2) -> Option<(Lease, Spot)> {
        let size = (size + GRAIN - 1) / GRAIN * GRAIN;
        let (page, room) = loop {
            let mut pages = (0..).zip(&mut self.pages);
            if let Some(found) = pages.find_map(|(at, page)| Some((at, page.allocate(etagere::size2(size.x, size.y))?)))
            {
                break found;
            }
            let most = MOST_PAGES.min(card.limits.max_texture_array_layers) as usize;
            let idle = if self.pages.len() >= THRIFTY_PAGES.min(most) { 1 } else { IDLE_LISTS };
            if std::mem::replace(&mut self.evicted, (self.now, idle)) != (self.now, idle) {
                self.evict(idle);
            } else if self.pages.len() < most && card.failure().is_none() {
                self.grow(card, (self.pages.len() * 3).div_ceil(2).min(most));
            } else {
                card.fail(format!("video memory ran out: one frame draws more than {} MiB of images", most * 16));
                return None;
            }
        };
        self.leases += 1;
        let spot = Spot { page, at: IVec2::new(room.rectangle.min.x, room.rectangle.min.y) };
        let slot = self.vacant.pop().unwrap_or_else(|| {
            self.tenants.push(None);
            self.tenants.len() - 1
        });
        self.tenants[slot] = Some(Tenant { number: self.leases, spot, id: room.id, last_used: self.now });
        Some((Lease { slot, number: self.leases }, spot))
    }

    /// Gives room back. Call it only between lists.
    pub fn release(&mut self, lease: Lease) {
        let tenant = self.tenants.get_mut(lease.slot).and_then(|slot| slot.take_if(|it| it.number == lease.number));
        if let Some(Tenant { spot, id, .. }) = tenant {
            self.pages[spot.page as usize].deallocate(id);
            self.vacant.push(lease.slot);
        }
    }

    /// Starts afresh if it is mostly empty. What is still drawn comes back as it is used.
    pub fn shrink(&mut self, card: &Card) {
        let used: i64 = self.pages.iter().map(|page| i64::from(page.allocated_space())).sum();
        if self.pages.len() > 1 && used * 8 < self.pages.len() as i64 * i64::from(PAGE * PAGE) {
            *self = Self { leases: self.leases, now: self.now, ..Self::new(card) };
        }
    }

    fn evict(&mut self, idle: u64) {
        for slot in 0..self.tenants.len() {
            if let Some(tenant) = self.tenants[slot].as_ref().filter(|tenant| self.now - tenant.last_used >= idle) {
                self.release(Lease { slot, number: tenant.number });
            }
        }
    }

    fn grow(&mut self, card: &Card, pages: usize) {
        let old = std::mem::replace(&mut self.view, texture(card, pages));
        let mut encoder = card.device.create_command_encoder(&Default::default());
        for page in 0..self.pages.len() as u32 {
            let to = self.corner(Spot { page, at: IVec2::ZERO });
            encoder.copy_texture_to_texture(
                Corner { texture: old.texture(), ..to }.into(),
                to.into(),
                extent(IVec2::splat(PAGE)),
            );
        }
        // At once, so that it comes after the uploads so far and before the rest.
        card.queue.submit([encoder.finish()]);
        self.pages.resize_with(pages, empty_page);
    }
}
