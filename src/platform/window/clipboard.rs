//! The system's clipboard, on a thread of its own, since another program may be slow to hand its text over.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

#[derive(Default)]
pub struct Clipboard {
    /// A text is to be copied, and `None` asks for one.
    thread: Option<(Sender<Option<String>>, Receiver<String>)>,
}

impl Clipboard {
    pub fn copy(&mut self, text: String) {
        self.send(Some(text));
    }

    pub fn ask(&mut self) {
        self.send(None);
    }

    /// The text that was asked for, once it has come.
    pub fn answer(&self) -> Option<String> {
        self.thread.as_ref()?.1.try_recv().ok()
    }

    /// Without a clipboard, nothing happens.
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
