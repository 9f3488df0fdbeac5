//! The languages that `judge` can build and run from a source file.

mod build;
mod java;

use std::path::Path;

pub(crate) use build::{Build, build_solution};

/// How to build and run one language. In a command, words are separated by spaces, and these are
/// placeholders:
///
/// | word | value |
/// |---|---|
/// | `{tool}` | the first of `tools` that works |
/// | `{source}` | the copy of the source file |
/// | `{executable}` | the compiler's output, with `.exe` on Windows |
/// | `{class}` | the Java class that has `main` |
pub(crate) struct Language {
    name: &'static str,
    extensions: &'static [&'static str],
    tools: &'static [&'static str],
    probe: Probe,
    /// The name and the text of each file that the build needs beside the source.
    support_files: &'static [(&'static str, &'static str)],
    build: &'static str,
    run: &'static str,
}

/// The arguments with which a tool shows that it works.
enum Probe {
    Version(&'static str),
    /// The tool prints the path of its real executable. A launcher such as `py` or a pyenv shim
    /// takes longer to start than most solutions take to run.
    ExecutablePath(&'static [&'static str]),
}

const JAVA: &str = "Java";

pub(crate) const LANGUAGES: [Language; 7] = [
    Language {
        name: "Python",
        extensions: &["py"],
        tools: if cfg!(windows) { &["py", "python", "python3"] } else { &["python3", "python"] },
        probe: Probe::ExecutablePath(&["-X", "utf8", "-c", "import sys; print(sys.executable)"]),
        support_files: &[],
        build: "{tool} -I -m py_compile {source}",
        run: "{tool} -X utf8 {source}",
    },
    Language {
        name: JAVA,
        extensions: &["java"],
        tools: &["javac"],
        probe: Probe::Version("-version"),
        support_files: &[],
        build: "{tool} -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -d . {source}",
        run: "java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -cp . {class}",
    },
    Language {
        name: "C#",
        extensions: &["cs"],
        tools: &["dotnet"],
        probe: Probe::Version("--version"),
        support_files: &[
            ("solution.csproj", include_str!("solution.csproj.xml")),
            // With no package source, the restore needs no network.
            (
                "nuget.config",
                "<configuration><packageSources><clear/></packageSources></configuration>",
            ),
        ],
        // The parents of a temporary directory may have anyone's build files.
        build: "{tool} build solution.csproj --output out --nologo --disable-build-servers -clp:ErrorsOnly;NoSummary \
            -noAutoResponse -p:ImportDirectoryBuildProps=false -p:ImportDirectoryBuildTargets=false \
            -p:ImportDirectoryPackagesProps=false",
        run: "{tool} out/solution.dll",
    },
    Language {
        name: "JavaScript",
        extensions: &["js", "cjs", "mjs"],
        tools: &["node"],
        probe: Probe::ExecutablePath(&["-p", "process.execPath"]),
        support_files: &[
            ("judge-adapter.cjs", include_str!("adapter.cjs")),
            ("package.json", "{}"),
        ],
        build: "{tool} judge-adapter.cjs {source}",
        run: "{tool} --no-warnings {source}",
    },
    Language {
        name: "C",
        extensions: &["c"],
        tools: &["gcc", "clang", "cc"],
        probe: Probe::Version("--version"),
        support_files: &[],
        build: "{tool} -O1 {source} -o {executable} -lm",
        run: "{executable}",
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx"],
        tools: &["g++", "clang++", "c++"],
        probe: Probe::Version("--version"),
        support_files: &[],
        build: "{tool} -std=gnu++2a {source} -o {executable}",
        run: "{executable}",
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        tools: &["rustc"],
        probe: Probe::Version("--version"),
        support_files: &[],
        build: "{tool} --edition=2024 --cap-lints=allow -C debug-assertions=off --crate-name=solution {source} -o {executable}",
        run: "{executable}",
    },
];

impl Language {
    /// Returns the language that the extension of `path` selects, in any letter case.
    pub(crate) fn from_path(path: impl AsRef<Path>) -> Option<&'static Self> {
        let extension = path.as_ref().extension()?.to_str()?.to_ascii_lowercase();
        LANGUAGES.iter().find(|language| language.extensions.contains(&&*extension))
    }
}

/// Formats the main extension of each language, as in `.py, .java`.
pub(crate) fn format_extensions() -> String {
    LANGUAGES.each_ref().map(|language| format!(".{}", language.extensions[0])).join(", ")
}
