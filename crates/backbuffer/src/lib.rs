//! A fast, testable 2D game framework that always starts.
