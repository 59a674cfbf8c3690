//! Ctrl-C and the other signals that end a program.

use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::common::Desk;

/// Sends the signal of this `name`, such as `INT`.
pub fn send(name: &str, child: &Child) {
    let kill = format!("kill -{name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

/// Starts `command`, and waits until it has written something in the `desk`.
pub fn start_writing(desk: &Desk, mut command: Command) -> Child {
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    wait_until(&mut child, || written(desk) > 0);
    child
}

/// The bytes in the desk's scratch files.
fn written(desk: &Desk) -> u64 {
    let scratch = desk.files().into_iter().filter(|name| name.starts_with(".sabretache-"));
    scratch.filter_map(|name| desk.path(name).metadata().ok()).map(|file| file.len()).sum()
}

fn wait_until(child: &mut Child, is_so: impl Fn() -> bool) {
    while !is_so() {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn a_command_with_nothing_to_save_dies_by_the_signal() {
    let mut child = Desk::new().command("check /dev/stdin").stdin(Stdio::piped()).spawn().unwrap();
    let _still_open = child.stdin.take();
    send("INT", &child);
    assert_eq!(child.wait().unwrap().signal(), Some(2));
}

#[test]
fn a_second_ctrl_c_does_not_wait_and_leaves_the_disk_as_it_was() {
    let desk = Desk::new();
    desk.write("battles.csv", "old");
    // One battle of this takes minutes, so the first Ctrl-C is still waiting for it.
    let slow = "simulate waterloo --generals search-deep,search-deep --seed 1 --threads 1";
    let mut child = desk.command(&format!("{slow} --out battles.csv")).spawn().unwrap();
    wait_until(&mut child, || desk.files().len() > 1);
    let status = loop {
        send("INT", &child);
        std::thread::sleep(Duration::from_millis(50));
        if let Some(status) = child.try_wait().unwrap() {
            break status;
        }
    };
    assert_eq!(status.signal(), Some(2));
    assert_eq!(desk.files(), ["battles.csv"]);
    assert_eq!(desk.read("battles.csv"), "old");
}

#[test]
fn a_run_under_nohup_outlives_its_terminal() {
    let desk = Desk::new();
    let program = desk.command("simulate meeting --seed 1 -n 1000000 --out battles.csv");
    let mut command = Command::new("nohup");
    command.arg(program.get_program()).args(program.get_args()).current_dir(desk.path(""));
    let mut child = start_writing(&desk, command);
    send("HUP", &child);
    let so_far = written(&desk);
    wait_until(&mut child, || written(&desk) > so_far);
    send("TERM", &child);
    assert_eq!(child.wait_with_output().unwrap().status.signal(), Some(15));
}
