//! Strateq.
