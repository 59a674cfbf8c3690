#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    sabretache_fuzz::age_laws::of_opt(&text);
    sabretache_fuzz::age_laws::of_mdl(&text);
});
