//! Where results go: standard output, and the files that options such as `--out` name.

use std::fs;

use assert_cmd::assert::OutputAssertExt;

use crate::common::{Desk, assert_says};

#[test]
fn a_closed_pipe_is_a_quiet_exit() {
    for arguments in ["map", "list", "rules --json", "check derlon"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        Desk::new().command(arguments).stdout(writer).assert().success().stderr("");
    }
}

#[test]
fn a_file_is_replaced_and_nothing_else_is_left_behind() {
    let desk = Desk::new();
    desk.write("map.svg", "old");
    desk.run("map --out map.svg");
    assert!(desk.read("map.svg").starts_with("<svg"));
    assert_eq!(desk.files(), ["map.svg"]);
}

#[test]
fn a_place_that_cannot_take_a_file_is_a_failed_write() {
    let desk = Desk::new();
    desk.write("maps/kept.svg", "old");
    let mut permissions = fs::metadata(desk.path("maps/kept.svg")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(desk.path("maps/kept.svg"), permissions).unwrap();
    for (name, reason) in [
        ("maps", "it is a folder"),
        ("new/", "it is a folder"),
        ("absent/map.svg", "there is no folder `absent`"),
        ("maps/kept.svg", "it is read-only"),
    ] {
        assert_says(&desk.fail(1, &format!("map --out {name}")), &[name, reason]);
    }
    assert_eq!(desk.files(), ["maps"]);
}

#[test]
fn no_command_writes_over_a_file_that_it_reads() {
    let desk = Desk::with_fixtures();
    desk.write("club.toml", "shock.die = 6");
    for name in ["scenario.toml", "./scenario.toml", "rules.toml", "club.toml"] {
        let before = desk.read(name);
        let said = desk.fail(2, &format!("map scenario.toml --rules club.toml --out {name}"));
        assert_says(&said, &["will not write over"]);
        assert_eq!(desk.read(name), before);
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_and_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let desk = Desk::new();
    let mode = |name| fs::metadata(desk.path(name)).unwrap().permissions().mode() & 0o777;
    desk.write("real.svg", "old");
    desk.run("map --out new.svg");
    assert_eq!(mode("new.svg"), mode("real.svg"));

    fs::set_permissions(desk.path("real.svg"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real.svg", desk.path("link.svg")).unwrap();
    desk.run("map --out link.svg");
    assert_eq!((desk.read("real.svg"), mode("real.svg")), (desk.read("new.svg"), 0o640));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_a_failed_write() {
    let full = fs::OpenOptions::new().write(true).open("/dev/full").unwrap();
    Desk::new().command("list").stdout(full).assert().code(1);
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_behind_dev_stdout_is_added_to_and_not_replaced() {
    let desk = Desk::new();
    desk.write("log", "kept\n");
    let log = fs::OpenOptions::new().append(true).open(desk.path("log")).unwrap();
    desk.command("map --out /dev/stdout").stdout(log).assert().success();
    assert!(desk.read("log").starts_with("kept\n<svg"));
}

#[cfg(target_os = "linux")]
#[test]
fn an_output_that_is_standard_output_has_it_to_itself() {
    let desk = Desk::new();
    for command in [
        "simulate meeting --seed 1 -n 3 --out",
        "sweep meeting --seed 1 -n 2 --vary melee.hit=3,5 --out",
        "compare meeting --seed 1 -n 2 --with melee.hit=3 --report",
        "matchup --attackers lancers --defenders militia --out",
        "fight meeting --seed 1 --record",
    ] {
        let told = desk.run(&format!("{command} plain"));
        for name in ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1", "caught"] {
            let caught = fs::File::create(desk.path("caught")).unwrap();
            let run = desk.command(&format!("{command} {name}")).stdout(caught).assert().success();
            assert_eq!(desk.read("caught"), desk.read("plain"), "{command} {name}");
            assert!(run.get_output().stderr.starts_with(told.lines().next().unwrap().as_bytes()));
        }
        assert_eq!(desk.run(&format!("{command} /dev/stdout")), desk.read("plain"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn rows_and_messages_in_one_file_do_not_write_over_each_other() {
    let (desk, command) = (Desk::new(), "simulate meeting --seed 1 -n 3 --out");
    desk.run(&format!("{command} plain"));
    for name in ["/dev/stdout", "/dev/stderr"] {
        let log = fs::File::create(desk.path("log")).unwrap();
        let mut run = desk.command(&format!("{command} {name}"));
        run.stdout(log.try_clone().unwrap()).stderr(log).assert().success();
        assert_says(desk.read("log").strip_prefix(&desk.read("plain")).unwrap(), &["Fought in"]);
    }
}

#[test]
fn a_name_that_promises_another_format_is_refused_with_advice() {
    let desk = Desk::new();
    for (arguments, advice) in [
        ("map --out field.gif", "end the name in `.png`"),
        ("map --out FIELD.JPG", "name it `FIELD.svg`"),
        ("sheet --out rules.pdf", "print it to PDF"),
        ("simulate --out battles.xlsx", "`battles.csv`, which any spreadsheet opens"),
        ("simulate --out battles.json", "`--json`"),
        ("sweep --vary melee.hit=3 --report sweep.csv", "name it `sweep.html`"),
        ("compare --with melee.hit=3 --report verdict.docx", "name it `verdict.html`"),
        ("matchup --out odds.html", "`--report`"),
        ("fight --record battle.html", "`replay --html`"),
        ("new --out mine.json", "name it `mine.toml`"),
        ("schema --out keys.toml", "name it `keys.json`"),
    ] {
        assert_says(&desk.fail(2, arguments), &[advice]);
    }
    assert!(desk.files().is_empty());
    for name in ["field", "field.SVG", "field.txt", "field.v2", "field.png.svg"] {
        desk.run(&format!("map meeting --out {name}"));
        assert!(desk.read(name).starts_with("<svg"));
    }
}
