//! Where Henka keeps a user's files.

use std::ffi::OsString;
use std::path::PathBuf;

/// The folder `henka` in the user's data folder, if there is one.
pub fn data_folder() -> Option<PathBuf> {
    data_folder_on(std::env::consts::OS, std::env::home_dir(), |name| std::env::var_os(name))
}

fn data_folder_on(
    system: &str,
    home: Option<PathBuf>,
    variable: impl Fn(&str) -> Option<OsString>,
) -> Option<PathBuf> {
    let named = |name| variable(name).map(PathBuf::from).filter(|path| path.has_root());
    let usual = match system {
        "windows" => named("LOCALAPPDATA").or(home.map(|home| home.join("AppData").join("Local"))),
        "macos" => home.map(|home| home.join("Library/Application Support")),
        _ => home.map(|home| home.join(".local/share")),
    };
    Some(named("XDG_DATA_HOME").or(usual)?.join("henka"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn on(system: &str, variables: &[(&str, &str)]) -> PathBuf {
        let variable = |name: &str| Some(variables.iter().find(|it| it.0 == name)?.1.into());
        data_folder_on(system, Some("/me".into()), variable).unwrap()
    }

    #[test]
    fn each_system_has_its_usual_place() {
        assert_eq!(on("linux", &[]), PathBuf::from("/me/.local/share/henka"));
        assert_eq!(on("macos", &[]), PathBuf::from("/me/Library/Application Support/henka"));
        assert_eq!(on("windows", &[]), PathBuf::from("/me/AppData/Local/henka"));
        assert_eq!(on("windows", &[("LOCALAPPDATA", "/local")]), PathBuf::from("/local/henka"));
    }

    #[test]
    fn xdg_data_home_counts_only_if_it_is_absolute() {
        assert_eq!(on("macos", &[("XDG_DATA_HOME", "/data")]), PathBuf::from("/data/henka"));
        assert_eq!(on("linux", &[("XDG_DATA_HOME", "data")]), on("linux", &[]));
    }
}
