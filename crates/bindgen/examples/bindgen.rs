//! `bindgen MODULE FOLDER NAME` writes a wasm module's JavaScript bindings and their types.
//!
//! It is the part of the `wasm-bindgen` command that the site needs, and compiles in a fraction of that command's time.

#[cfg(not(target_arch = "wasm32"))]
fn main() -> anyhow::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder, name] = &arguments[..] else { anyhow::bail!("usage: bindgen MODULE FOLDER NAME") };
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .out_name(name)
        .generate(folder)
}

#[cfg(target_arch = "wasm32")]
fn main() {}
