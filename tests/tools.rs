//! scripts/tools.sh, with stand-ins for the tools and their installers.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use tempfile::TempDir;

/// What the script itself runs.
const UTILITIES: [&str; 7] = ["bash", "chmod", "grep", "head", "mkdir", "sed", "sort"];

/// A folder that is the whole PATH, with a tool cache inside it.
struct Machine(TempDir);

impl Machine {
    fn new() -> Self {
        let (folder, path) = (TempDir::new().unwrap(), std::env::var_os("PATH").unwrap());
        for name in UTILITIES {
            let found =
                std::env::split_paths(&path).map(|folder| folder.join(name)).find(|file| file.exists());
            symlink(found.unwrap(), folder.path().join(name)).unwrap();
        }
        Self(folder)
    }

    fn program(&self, name: &str, script: &str) -> &Self {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, format!("#!/bin/sh\n{script}\n")).unwrap();
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
        self
    }

    /// An installer that puts a tool, which prints this version, in a folder of the cache.
    fn installer(&self, name: &str, folder: &str, tool: &str, version: &str) -> &Self {
        let (folder, script) = (format!("\"$GLOOM_TOOLS/{folder}\""), format!("#!/bin/sh\necho {version}"));
        self.program(
            name,
            &format!("mkdir -p {folder}; cd {folder}; echo '{script}' >{tool}; chmod +x {tool}"),
        )
    }

    /// What the commands print after the script is read, or else their complaint.
    fn run(&self, commands: &str) -> Result<String, String> {
        let mut bash = Command::new(self.0.path().join("bash"));
        bash.env_clear().env("PATH", self.0.path()).env("GLOOM_TOOLS", self.0.path().join("cache"));
        let output = bash
            .args(["-euo", "pipefail", "-c", &format!(". scripts/tools.sh; {commands}")])
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap().trim().to_owned();
        if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
    }
}

// One test, as a script that one thread is writing cannot be run while another starts a process.
#[test]
fn an_old_tool_on_the_path_never_hides_the_one_that_is_installed() {
    let wasm_opt = "need_wasm_opt; wasm-opt --version";
    for (installer, folder) in [("npm", "node_modules/.bin"), ("micromamba", "conda/bin")] {
        let machine = Machine::new();
        machine.program("wasm-opt", "echo wasm-opt version 108");
        assert!(machine.run(wasm_opt).unwrap_err().contains("Install binaryen 121"));
        machine.installer(installer, folder, "wasm-opt", "121");
        assert_eq!(machine.run(wasm_opt).unwrap(), "121");
        machine.program(installer, "exit 1");
        assert_eq!(machine.run(wasm_opt).unwrap(), "121", "the next build should install nothing");
        machine.program("cache/bin/wasm-opt", "echo 108").installer(installer, folder, "wasm-opt", "121");
        assert!(machine.run(wasm_opt).unwrap_err().contains("Install binaryen 121"));
    }

    let machine = Machine::new();
    machine.program("wasm-pack", "echo wasm-pack 0.9.1").installer("cargo", "bin", "wasm-pack", "0.14.0");
    assert_eq!(machine.run("need_wasm_pack; wasm-pack --version").unwrap(), "0.14.0");

    let version = include_str!("../Cargo.toml").split("wasm-bindgen = { version = \"=").nth(1).unwrap();
    let version = version.split('"').next().unwrap();
    let runner = format!("wasm-bindgen-test-runner {version}");
    machine.program("wasm-bindgen", &format!("echo wasm-bindgen {version}"));
    machine.program("wasm-bindgen-test-runner", "echo 0.2.1");
    machine.installer("cargo", "bin", "wasm-bindgen-test-runner", &runner);
    assert_eq!(machine.run("need_wasm_bindgen; wasm-bindgen-test-runner --version").unwrap(), runner);

    machine.program("cc", "").program("cargo", "echo cargo 1.63.0");
    machine.program("rustc", "case $1 in --version) echo rustc 1.999.0 ;; *) echo / ;; esac");
    machine.installer("micromamba", "conda/bin", "cargo", "1.999.0");
    assert_eq!(machine.run("need_rust; cargo --version").unwrap(), "1.999.0");

    machine.program("python3", "echo Python 3.9.2").program("later/python3", "echo Python 3.12.0");
    assert!(machine.run("PATH=$PATH:$GLOOM_TOOLS/../later; find_python").unwrap().ends_with("later/python3"));
}
