//! Type-erased messages, which the receiver downcasts to its own message type.

use std::any::Any;
use std::sync::Arc;

/// A message of any type. Erasing the type avoids an enum that lists the messages of every dialog and mode.
#[derive(Clone)]
pub struct AnyMessage(Arc<dyn Any + Send + Sync>);

impl AnyMessage {
    pub fn new(message: impl Any + Send + Sync) -> AnyMessage {
        AnyMessage(Arc::new(message))
    }

    /// Returns a copy of the message if its type is `M`.
    pub fn get<M: Any + Clone>(&self) -> Option<M> {
        self.0.downcast_ref().cloned()
    }
}
