use crate::common::{Desk, assert_says};

#[test]
fn it_times_one_thread_and_all_and_signs_the_same_on_any() {
    let desk = Desk::new();
    let (one, three) = (desk.json("bench -n 6 --threads 1"), desk.json("bench -n 6 --threads 3"));
    let threads = |bench: &serde_json::Value| -> Vec<_> {
        let speeds = bench["speeds"].as_array().unwrap();
        speeds.iter().map(|speed| speed["threads"].as_u64().unwrap()).collect()
    };
    assert_eq!((threads(&one), threads(&three)), (vec![1], vec![1, 3]));
    assert_eq!(one["signature"], three["signature"]);
    let turn = &one["turns"][1];
    assert_eq!([&turn["side"], &turn["general"]], ["Red", "drill"]);
    assert!(turn["mean_seconds"].as_f64().unwrap() <= turn["slowest_seconds"].as_f64().unwrap());
    assert_eq!(one["peak_memory_bytes"].is_u64(), cfg!(target_os = "linux"));

    let signature = format!("Signature {}", one["signature"].as_str().unwrap());
    assert_says(&desk.run("bench -n 6"), &["A meeting engagement", "battles a second", &signature]);
    assert_ne!(desk.json("bench flesquieres -n 6")["signature"], one["signature"]);
}
