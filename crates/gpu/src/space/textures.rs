//! Images as textures of their own, for the card's samplers. Only what changes is sent again.

use backbuffer_draw::stage::mipmap_count;
use backbuffer_draw::{Filter, Image, Mipmaps, Sampling, WeakImage, Wrap};
use backbuffer_geom::IVec2;
use rustc_hash::FxHashMap;

use super::mipmaps::Refresh;
use crate::card::{Card, Corner, bytes_of};
use crate::residents::{Images, Storage};
use crate::table::Texel;
use crate::targets::parts;

/// Beyond this many bytes, textures that have been unused for [`IDLE_LISTS`] are freed.
const THRIFTY_BYTES: u64 = 256 << 20;
const IDLE_LISTS: u64 = 300;

/// How the pixel shader reads an image past the texture limit. That is in the atlas, and its texture starts with the
/// first mipmap that fits.
pub(super) type Oversize = [Texel; 2];

type SamplerKey = (Filter, Mipmaps, [Wrap; 2]);

struct Texture {
    image: WeakImage,
    view: wgpu::TextureView,
    /// The versions of the image that its first level shows, and that the others do.
    versions: [Option<u64>; 2],
    groups: FxHashMap<SamplerKey, wgpu::BindGroup>,
    last_used: u64,
}

pub(super) struct Textures {
    held: FxHashMap<usize, Texture>,
    samplers: FxHashMap<SamplerKey, wgpu::Sampler>,
    layout: wgpu::BindGroupLayout,
    /// For finishes with no texture, whose shaders read none.
    pub blank: wgpu::BindGroup,
}

impl Textures {
    pub fn new(card: &Card, layout: &wgpu::BindGroupLayout) -> Self {
        let sampler = card.device.create_sampler(&Default::default());
        let blank = bind(card, layout, &card.mipmapped(IVec2::ONE, 1), &sampler);
        Self { held: FxHashMap::default(), samplers: FxHashMap::default(), layout: layout.clone(), blank }
    }

    pub fn sweep(&mut self, now: u64) {
        self.held.retain(|_, texture| texture.image.is_alive());
        if self.bytes() > THRIFTY_BYTES {
            self.held.retain(|_, texture| now - texture.last_used < IDLE_LISTS);
        }
    }

    pub fn bytes(&self) -> u64 {
        self.held.values().map(|texture| bytes_of(texture.view.texture())).sum()
    }

    /// Binds `image` as it is now, which it will show once `refreshes` are done.
    pub fn hold(
        &mut self,
        storage: &mut Storage,
        images: &mut Images,
        image: &Image,
        sampling: &Sampling,
        refreshes: &mut Vec<Refresh>,
    ) -> (wgpu::BindGroup, Option<Oversize>) {
        let (whole, limit) = (image.bounds().size(), storage.card.limits.max_texture_dimension_2d);
        let skipped = (0u32..).find(|levels| whole.max_element() as u32 >> levels <= limit).unwrap_or(0);
        let (size, has_mipmaps) = ((whole >> skipped).max(IVec2::ONE), sampling.mipmaps != Mipmaps::None);
        let place = (skipped > 0).then(|| images.place(storage, image, image.bounds()));
        let extent = place.map(|place| [whole.x as u32, whole.y as u32, place, skipped]);
        let oversize = extent.map(|extent| {
            let [across, down] = sampling.wrap.map(|wrap| wrap as u32);
            [extent, [across, down, (sampling.filter == Filter::Bilinear).into(), sampling.mipmaps as u32]]
        });
        if oversize.is_some() && !has_mipmaps {
            return (self.blank.clone(), oversize);
        }

        let Storage { card, atlas, table, targets } = storage;
        let levels = if has_mipmaps { mipmap_count(size.x as usize, size.y as usize) as u32 } else { 1 };
        let fresh = || Texture {
            image: image.downgrade(),
            view: card.mipmapped(size, levels),
            versions: [None; 2],
            groups: FxHashMap::default(),
            last_used: 0,
        };
        let texture = self.held.entry(image.id()).or_insert_with(fresh);
        if texture.view.texture().mip_level_count() < levels {
            *texture = fresh();
        }
        texture.last_used = atlas.now;

        let (to, version) = (texture.view.texture(), image.version());
        let stale = texture.versions[0].replace(version).map_or(Some(image.bounds()), |had| image.changed_since(had));
        if let Some(stale) = stale {
            match (extent, targets.current(image)) {
                (Some(extent), _) => refreshes.push(Refresh::Shrink { entry: table.add([extent]), to: to.clone() }),
                (None, Some(pieces)) => refreshes.extend(parts(pieces, stale).map(|(piece, part)| Refresh::Copy {
                    piece: piece.clone(),
                    part,
                    to: to.clone(),
                })),
                (None, None) => {
                    card.upload_pixels(Corner { texture: to, layer: 0, at: stale.min() }, &image.pixels(), stale);
                }
            }
        }
        if levels > 1 && texture.versions[1].replace(version) != Some(version) {
            refreshes.push(Refresh::Halve(to.clone()));
        }

        let key = (sampling.filter, sampling.mipmaps, sampling.wrap);
        let group = texture.groups.entry(key).or_insert_with(|| {
            bind(card, &self.layout, &texture.view, self.samplers.entry(key).or_insert_with(|| sampler(card, key)))
        });
        (group.clone(), oversize)
    }
}

fn bind(
    card: &Card,
    layout: &wgpu::BindGroupLayout,
    view: &wgpu::TextureView,
    sampler: &wgpu::Sampler,
) -> wgpu::BindGroup {
    card.bind(layout, [wgpu::BindingResource::TextureView(view), wgpu::BindingResource::Sampler(sampler)])
}

fn sampler(card: &Card, (filter, mipmaps, wrap): SamplerKey) -> wgpu::Sampler {
    use wgpu::{AddressMode, FilterMode, MipmapFilterMode};
    let filter = if filter == Filter::Bilinear { FilterMode::Linear } else { FilterMode::Nearest };
    let [address_mode_u, address_mode_v] = wrap.map(|wrap| match wrap {
        Wrap::Repeat => AddressMode::Repeat,
        Wrap::Clamp => AddressMode::ClampToEdge,
        Wrap::Mirror => AddressMode::MirrorRepeat,
    });
    card.device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u,
        address_mode_v,
        mag_filter: filter,
        min_filter: filter,
        mipmap_filter: if mipmaps == Mipmaps::Blended { MipmapFilterMode::Linear } else { MipmapFilterMode::Nearest },
        lod_max_clamp: if mipmaps == Mipmaps::None { 0.0 } else { 32.0 },
        ..Default::default()
    })
}
