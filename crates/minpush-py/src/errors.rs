//! The library's errors as the package's exceptions.

use std::fmt::Display;

use minpush::{ErrorKind, Remedy};
use pyo3::exceptions::PyRuntimeError;
use pyo3::import_exception;
use pyo3::prelude::*;

import_exception!(minpush._errors, Error);
import_exception!(minpush._errors, LimitError);
import_exception!(minpush._errors, TooLargeError);

pub fn invalid(cause: impl Display) -> PyErr {
    Error::new_err(cause.to_string())
}

/// The error in words, with each remedy as its keyword argument.
pub fn describe(error: &minpush::Error) -> String {
    error.describe(|remedy| match remedy {
        Remedy::NameActions => Some("actions="),
        Remedy::NameLetters => Some("letters="),
        Remedy::NameFormat => Some("format="),
        Remedy::AllowSpareGoals => Some("spare_goals=True"),
        Remedy::UseFastestAlgorithm => Some("algorithm='auto'"),
        _ => None,
    })
}

pub fn raise(error: minpush::Error) -> PyErr {
    raise_at("", &error)
}

/// `place` says which of many inputs is at fault, and ends with its own separator.
pub fn raise_at(place: &str, error: &minpush::Error) -> PyErr {
    let message = format!("{place}{}", describe(error));
    match error.kind() {
        ErrorKind::TooLarge => TooLargeError::new_err(message),
        ErrorKind::Stopped => LimitError::new_err(message),
        ErrorKind::Internal => PyRuntimeError::new_err(message),
        _ => Error::new_err(message),
    }
}

/// Parses a name that the library knows, such as an objective or a format.
pub fn named<T: std::str::FromStr<Err = minpush::Error>>(name: &str) -> Result<T, PyErr> {
    name.parse().map_err(raise)
}

/// A warning, placed at the user's call.
pub fn warn(py: Python<'_>, text: &str) -> PyResult<()> {
    py.import("minpush._errors")?.call_method1("warn", (text,)).map(drop)
}
