//! Options that the command, Python and the page all spell by name.

/// Gives an enum `ALL`, `name`, `Display` and `FromStr`. Further spellings follow a name after `|`.
macro_rules! named {
    ($type:ty, $noun:literal, { $($variant:ident = $name:literal $(| $alias:literal)*,)* }) => {
        impl $type {
            /// Every value.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The command's spelling.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::Error;

            fn from_str(text: &str) -> Result<Self, $crate::Error> {
                match text.to_ascii_lowercase().as_str() {
                    $($name $(| $alias)* => Ok(Self::$variant),)*
                    _ => {
                        let names = [$($name),*].join(", ");
                        Err($crate::Error::invalid(format!("{text:?} is not {}; use one of {names}", $noun)))
                    }
                }
            }
        }
    };
}

pub(crate) use named;
