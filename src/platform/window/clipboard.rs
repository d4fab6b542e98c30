//! Access to the system clipboard. It uses a separate thread, since another program may be slow to supply its text.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

/// A handle to the clipboard thread, which starts on first use.
#[derive(Default)]
pub struct Clipboard {
    /// The channels to and from the thread. Sending `Some` copies a text, and `None` requests the clipboard's text.
    thread: Option<(Sender<Option<String>>, Receiver<String>)>,
}

impl Clipboard {
    pub fn copy(&mut self, text: String) {
        self.send(Some(text));
    }

    pub fn ask(&mut self) {
        self.send(None);
    }

    /// Returns the text requested by `ask`, once it has arrived.
    pub fn answer(&self) -> Option<String> {
        self.thread.as_ref()?.1.try_recv().ok()
    }

    /// Sends a request, starting the thread if necessary. The request is ignored if the system has no clipboard.
    fn send(&mut self, wish: Option<String>) {
        let (wishes, _) = self.thread.get_or_insert_with(|| {
            let ((wishes, inbox), (answer, answers)) = (mpsc::channel::<Option<String>>(), mpsc::channel());
            thread::spawn(move || {
                let Ok(mut clipboard) = arboard::Clipboard::new() else { return };
                for wish in inbox {
                    match wish {
                        Some(text) => drop(clipboard.set_text(text)),
                        None => drop(answer.send(clipboard.get_text().unwrap_or_default())),
                    }
                }
            });
            (wishes, answers)
        });
        let _ = wishes.send(wish);
    }
}
