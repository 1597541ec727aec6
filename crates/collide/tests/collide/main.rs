//! Solids and bodies, through their public API.

mod body;
mod drawn;
mod levels;
mod moves;
mod nooks;
mod oracle;
mod platforms;
mod quadtree;
mod random;
mod rig;
mod sensors;
mod shapes;
mod slopes;
mod solids;
