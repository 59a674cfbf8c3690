#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    sabretache_fuzz::roster_laws::of_workbook(&String::from_utf8_lossy(bytes));
});
