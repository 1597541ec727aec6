//! Which adapter draws. It knows no driver, so tests can make up their own.

use std::panic::{AssertUnwindSafe, catch_unwind};

use wgpu::{AdapterInfo, Backend, Backends, DeviceType};

/// What may draw, and what is best.
#[derive(Clone, Debug)]
pub(crate) struct Policy {
    /// In the order to try them.
    pub backends: Vec<Backend>,
    pub accepts_software: bool,
    pub saves_power: bool,
}

/// Those of `built` that `named`, the value of `WGPU_BACKEND`, allows: each system's own first, and OpenGL last.
pub(crate) fn backends_in_order(built: Backends, named: Option<&str>) -> Vec<Backend> {
    // An empty variable is how shells and CI systems unset one.
    let named = named.filter(|names| !names.trim().is_empty());
    let allowed = built & named.map_or(!Backends::NOOP, Backends::from_comma_list);
    let order = [Backend::BrowserWebGpu, Backend::Metal, Backend::Dx12, Backend::Vulkan, Backend::Gl, Backend::Noop];
    order.into_iter().filter(|&backend| allowed.contains(backend.into())).collect()
}

/// Calls into a driver, whose panic becomes an error.
pub(crate) fn guarded<T>(call: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(format!("the driver panicked: {}", message.unwrap_or("no message")))
    })
}

impl Policy {
    /// The first adapter that starts, with a line in `passed_over` for each choice that was turned down.
    ///
    /// A back end is asked for its adapters only when all hardware before it has failed.
    pub fn choose<A, D>(
        &self,
        mut adapters_of: impl FnMut(Backend) -> Vec<(AdapterInfo, A)>,
        mut start: impl FnMut(A) -> Result<D, String>,
        passed_over: &mut Vec<String>,
    ) -> Option<D> {
        let mut attempt = |(info, adapter): (AdapterInfo, A), passed_over: &mut Vec<String>| {
            let started = match info.device_type {
                DeviceType::Cpu if !self.accepts_software => Err("it is software, and the CPU device is faster".into()),
                _ => guarded(|| start(adapter)),
            };
            started.map_err(|cause| passed_over.push(format!("{} on {}: {cause}", info.name, info.backend))).ok()
        };
        let mut software = Vec::new();
        for &backend in &self.backends {
            let mut adapters = match guarded(|| Ok(adapters_of(backend))) {
                Ok(adapters) if !adapters.is_empty() => adapters,
                none => {
                    let cause = none.err().unwrap_or_else(|| "no driver offers an adapter".into());
                    passed_over.push(format!("{backend}: {cause}"));
                    continue;
                }
            };
            adapters.sort_by_key(|(info, _)| self.rank(info.device_type));
            for adapter in adapters {
                if adapter.0.device_type == DeviceType::Cpu && self.accepts_software {
                    software.push(adapter);
                } else if let Some(device) = attempt(adapter, passed_over) {
                    return Some(device);
                }
            }
        }
        software.into_iter().find_map(|adapter| attempt(adapter, passed_over))
    }

    fn rank(&self, kind: DeviceType) -> u8 {
        match kind {
            DeviceType::IntegratedGpu if self.saves_power => 0,
            DeviceType::DiscreteGpu => 1,
            DeviceType::IntegratedGpu => 2,
            DeviceType::Other | DeviceType::VirtualGpu => 3,
            DeviceType::Cpu => 4,
        }
    }
}

#[cfg(test)]
mod tests {
    use Backend::{Dx12, Gl, Vulkan};
    use DeviceType::{Cpu, DiscreteGpu, IntegratedGpu};

    use super::*;

    type Machine<'a> = &'a [(Backend, DeviceType, &'static str)];

    /// The adapter chosen, the back ends started and the log. An adapter's name says how it behaves.
    fn choose(machine: Machine, change: impl FnOnce(&mut Policy)) -> (Option<&'static str>, Vec<Backend>, Vec<String>) {
        let mut policy = Policy { backends: vec![Dx12, Vulkan, Gl], accepts_software: false, saves_power: false };
        change(&mut policy);
        let (mut started, mut log) = (Vec::new(), Vec::new());
        let adapters_of = |backend| {
            started.push(backend);
            let own = machine.iter().filter(|adapter| adapter.0 == backend);
            own.inspect(|adapter| assert!(adapter.2 != "unlistable", "no list"))
                .map(|&(_, kind, name)| (AdapterInfo { name: name.into(), ..AdapterInfo::new(kind, backend) }, name))
                .collect()
        };
        let start = |name| match name {
            "broken" => Err("out of order".to_owned()),
            "crashing" => panic!("bad {name} driver"),
            _ => Ok(name),
        };
        (policy.choose(adapters_of, start, &mut log), started, log)
    }

    #[test]
    fn an_ordinary_start_takes_the_best_card_of_one_back_end_and_says_nothing() {
        let machine = &[(Dx12, Cpu, "warp"), (Dx12, IntegratedGpu, "small"), (Dx12, DiscreteGpu, "large")];
        assert_eq!(choose(machine, |_| {}), (Some("large"), vec![Dx12], vec![]));
        assert_eq!(choose(machine, |policy| policy.saves_power = true).0, Some("small"));
    }

    #[test]
    fn each_back_end_is_tried_in_turn_and_the_log_says_why_it_was_passed_over() {
        let (chosen, started, log) = choose(
            &[
                (Dx12, DiscreteGpu, "unlistable"),
                (Vulkan, DiscreteGpu, "crashing"),
                (Vulkan, IntegratedGpu, "broken"),
                (Vulkan, Cpu, "llvmpipe"),
                (Gl, IntegratedGpu, "old"),
            ],
            |_| {},
        );
        assert_eq!((chosen, started), (Some("old"), vec![Dx12, Vulkan, Gl]));
        let expected = [
            "dx12: the driver panicked: no list",
            "crashing on vulkan: the driver panicked: bad crashing driver",
            "broken on vulkan: out of order",
            "llvmpipe on vulkan: it is software, and the CPU device is faster",
        ];
        assert_eq!(log, expected);
    }

    #[test]
    fn software_is_taken_only_on_demand_and_after_all_hardware() {
        let machine = &[(Dx12, Cpu, "warp"), (Gl, IntegratedGpu, "old")];
        let demand = |policy: &mut Policy| policy.accepts_software = true;
        assert_eq!([choose(machine, demand).0, choose(&machine[..1], demand).0], [Some("old"), Some("warp")]);
        let (chosen, _, log) = choose(&machine[..1], |_| {});
        assert_eq!((chosen, log.len(), &*log[2]), (None, 3, "gl: no driver offers an adapter"));
    }

    #[test]
    fn the_variable_narrows_the_back_ends() {
        let built = Backends::DX12 | Backends::VULKAN | Backends::GL | Backends::NOOP;
        for (named, expected) in [
            (None, &[Dx12, Vulkan, Gl][..]),
            (Some(""), &[Dx12, Vulkan, Gl]),
            (Some("GL, vulkan"), &[Vulkan, Gl]),
            (Some("noop"), &[Backend::Noop]),
            (Some("metal"), &[]),
        ] {
            assert_eq!(backends_in_order(built, named), expected);
        }
    }
}
