//! The table of how each judge builds and runs solutions.

use super::platform::{Compiler, Heap, Platform, TimeRule};

/// A compiler that takes our own flags for its language, because the judge's are not known.
const fn usual(language: &'static str, label: &'static str) -> Compiler {
    Compiler { language, label, flags: None, tool: None, is_optimizing: true, is_shippable: true }
}

const fn with_flags(language: &'static str, label: &'static str, flags: &'static str) -> Compiler {
    Compiler { flags: Some(flags), ..usual(language, label) }
}

const fn pypy(label: &'static str) -> Compiler {
    Compiler { tool: Some("pypy3"), ..usual("python", label) }
}

const BARE: Platform = Platform {
    name: "",
    formats: &[],
    compilers: &[],
    is_label_the_ending: false,
    java_class: None,
    stack_mib: None,
    java_stack_mib: None,
    java_heap: Heap::Limit,
    time: TimeRule::EachTest { java_factor: 1 },
};

#[rustfmt::skip]
impl Platform {
    /// Every platform.
    pub const ALL: &[Platform] = &[
        Platform::KATTIS, Platform::DOMJUDGE, Platform::DMOJ, Platform::HYDRO, Platform::LUOGU,
        Platform::HUSTOJ, Platform::CMS, Platform::CODEFORCES,
    ];

    /// Kattis, and the tools that check problem packages.
    pub const KATTIS: Platform = Platform {
        name: "Kattis",
        formats: &["kattis", "icpc"],
        compilers: &[
            with_flags("cpp", "cpp", "-g -O2 -std=gnu++23|-std=gnu++2b|-std=gnu++20|-std=gnu++17 -static"),
            with_flags("c", "c", "-g -O2 -std=gnu17 -static"),
            pypy("python3"),
            usual("java", "java"), usual("kotlin", "kotlin"), usual("rust", "rust"), usual("go", "go"),
            usual("csharp", "csharp"), usual("haskell", "haskell"), usual("ruby", "ruby"),
            usual("javascript", "javascript"), usual("shell", "bash"),
        ],
        java_stack_mib: Some(64),
        ..BARE
    };

    /// DOMjudge, which leaves the standard of C and C++ to the compiler.
    pub const DOMJUDGE: Platform = Platform {
        name: "DOMjudge",
        formats: &["domjudge"],
        compilers: &[
            with_flags("cpp", "cpp", "-Wall -O2 -static"),
            with_flags("c", "c", "-Wall -O2 -static"),
            pypy("py3"),
            usual("java", "java"), usual("kotlin", "kt"), usual("rust", "rs"), usual("csharp", "csharp"),
            usual("haskell", "hs"), usual("ruby", "rb"), usual("javascript", "js"), usual("shell", "bash"),
        ],
        java_stack_mib: Some(64),
        java_heap: Heap::LimitLess(128),
        ..BARE
    };

    /// DMOJ, where a contestant chooses the standard of C++.
    pub const DMOJ: Platform = Platform {
        name: "DMOJ",
        formats: &["dmoj"],
        compilers: &[
            with_flags("cpp", "CPP20", "-O2 -march=native -std=c++20 -DONLINE_JUDGE"),
            with_flags("cpp", "CPP17", "-O2 -march=native -std=c++17 -DONLINE_JUDGE"),
            with_flags("cpp", "CPP14", "-O2 -march=native -std=c++14 -DONLINE_JUDGE"),
        ],
        java_stack_mib: Some(128),
        ..BARE
    };

    /// Hydro. A package names a language by a file's ending, which can hold no dot. So a package
    /// cannot choose the optimizing compilers.
    pub const HYDRO: Platform = Platform {
        name: "Hydro",
        formats: &["hydro", "hydro-problem", "fps"],
        compilers: &[
            Compiler { is_optimizing: false, ..with_flags("cpp", "cc", "-Wall -std=c++14") },
            Compiler { is_shippable: false, ..with_flags("cpp", "cc.cc20o2", "-Wall -O2 -std=c++20") },
            Compiler { is_shippable: false, ..with_flags("cpp", "cc.cc17o2", "-Wall -O2 -std=c++17") },
            Compiler { is_shippable: false, ..with_flags("cpp", "cc.cc14o2", "-Wall -O2 -std=c++14") },
            Compiler { is_optimizing: false, ..with_flags("c", "c", "-Wall -std=c99") },
            Compiler { is_shippable: false, ..usual("kotlin", "kt.jvm") },
            usual("java", "java"), usual("python", "py"), usual("rust", "rs"), usual("go", "go"),
            usual("csharp", "cs"), usual("haskell", "hs"), usual("ruby", "rb"), usual("javascript", "js"),
        ],
        is_label_the_ending: true,
        java_class: Some("Main"),
        // Hydro leaves the JVM its default stack.
        java_stack_mib: Some(1),
        time: TimeRule::EachTest { java_factor: 2 },
        ..BARE
    };

    /// Luogu, where most contests use C++14.
    pub const LUOGU: Platform = Platform {
        name: "Luogu",
        formats: &["luogu"],
        compilers: &[
            with_flags("cpp", "C++14", "-O2 -march=native -std=c++14 -DONLINE_JUDGE -fno-asm"),
            with_flags("cpp", "C++20", "-O2 -march=native -std=c++20 -DONLINE_JUDGE -fno-asm"),
        ],
        ..BARE
    };

    /// HUSTOJ. It reads formats that are made for other judges, or for none.
    pub const HUSTOJ: Platform = Platform {
        name: "HUSTOJ",
        formats: &["plain", "fps", "hydro-problem"],
        compilers: &[with_flags("cpp", "C++", "-O2 -std=c++14 -static -DONLINE_JUDGE -fno-asm")],
        java_class: Some("Main"),
        time: TimeRule::AllTests,
        ..BARE
    };

    /// CMS, where a contestant chooses the standard of C++.
    pub const CMS: Platform = Platform {
        name: "CMS",
        formats: &["cms"],
        compilers: &[
            with_flags("cpp", "C++20 / g++", "-O2 -std=gnu++20 -static -DEVAL"),
            with_flags("cpp", "C++17 / g++", "-O2 -std=gnu++17 -static -DEVAL"),
            with_flags("cpp", "C++11 / g++", "-O2 -std=gnu++11 -static -DEVAL"),
            with_flags("c", "C11 / gcc", "-O2 -std=gnu11 -static -DEVAL"),
        ],
        java_stack_mib: Some(64),
        java_heap: Heap::Fixed(512),
        ..BARE
    };

    /// Codeforces, whose problems are prepared in Polygon. The labels are Polygon's source types.
    pub const CODEFORCES: Platform = Platform {
        name: "Codeforces",
        formats: &["polygon"],
        compilers: &[
            with_flags("cpp", "cpp.g++17", "-O2 -std=c++17 -static -DONLINE_JUDGE"),
            with_flags("cpp", "cpp.gcc13-64-winlibs-g++20", "-O2 -std=c++20 -static -DONLINE_JUDGE"),
            with_flags("cpp", "cpp.gcc14-64-msys2-g++23", "-O2 -std=c++23|-std=c++2b -static -DONLINE_JUDGE"),
            with_flags("cpp", "cpp.g++14", "-O2 -std=c++14 -static -DONLINE_JUDGE"),
            with_flags("cpp", "cpp.g++11", "-O2 -std=c++11 -static -DONLINE_JUDGE"),
            with_flags("c", "c.gcc", "-O2 -std=c11 -static -DONLINE_JUDGE"),
            usual("java", "java21"),
            with_flags("java", "java8", "-encoding UTF-8 -source 8 -target 8"),
            usual("python", "python.3"),
            pypy("python.pypy3-64"),
            usual("rust", "rust"), usual("go", "go"), usual("kotlin", "kotlin"),
            usual("csharp", "csharp.mono"), usual("ruby", "ruby"),
        ],
        stack_mib: Some(256),
        java_stack_mib: Some(64),
        ..BARE
    };
}
