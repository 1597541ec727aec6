use backbuffer_cpu::{Settings, SettingsError, SimdLevel};

fn with(name: &str, value: &str) -> Result<Settings, SettingsError> {
    Settings::from_variables(|asked| (asked == name).then(|| value.to_owned()))
}

#[test]
fn each_available_level_can_be_chosen_by_name() {
    for level in SimdLevel::available() {
        let chosen = with("BACKBUFFER_SIMD", &level.to_string().to_uppercase()).unwrap();
        assert_eq!(chosen.simd.to_string(), level.to_string());
    }
}

#[test]
fn the_thread_count_can_be_chosen_and_an_empty_value_is_the_default() {
    assert_eq!(with("BACKBUFFER_THREADS", " 3 ").unwrap().threads.get(), 3);
    assert_eq!(with("BACKBUFFER_THREADS", "").unwrap().threads, Settings::default().threads);
}

#[test]
fn a_bad_value_is_refused_with_the_good_ones() {
    let message = with("BACKBUFFER_SIMD", "mmx").unwrap_err().to_string();
    assert!(message.contains("BACKBUFFER_SIMD") && message.contains(&Settings::default().simd.to_string()));
    for threads in ["0", "-1", "many", "100000"] {
        assert!(with("BACKBUFFER_THREADS", threads).unwrap_err().to_string().contains("from 1 to 256"));
    }
}
