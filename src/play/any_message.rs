//! Messages whose type only their receiver knows.

use std::any::Any;
use std::sync::Arc;

/// A message of any type, so that no list of all dialogs or modes is needed.
#[derive(Clone)]
pub struct AnyMessage(Arc<dyn Any + Send + Sync>);

impl AnyMessage {
    pub fn new(message: impl Any + Send + Sync) -> AnyMessage {
        AnyMessage(Arc::new(message))
    }

    /// The message, if it has the type `M`.
    pub fn get<M: Any + Clone>(&self) -> Option<M> {
        self.0.downcast_ref().cloned()
    }
}
