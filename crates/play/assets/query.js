// Keeps the reply to the latest of a series of questions.

import { live, redraw } from "./state.js";
import { messageOf } from "./words.js";

/**
 * A slow reply never replaces a newer one, because only the latest question's reply is taken.
 * @template Question, Reply
 */
export class Query {
  /** The last reply, which may be to an earlier question. @type {Reply | null} */
  reply = null;
  /** The question that the reply is to. @type {Question | null} */
  answered = null;
  /** Why the latest question has no reply. */
  error = "";
  isWaiting = false;

  #key = "";
  #subject = "";
  #count = 0;
  #send;

  /** @param {(question: Question, isLatest: () => boolean, show: (part: Reply) => void) => Promise<Reply>} send
   * Gets the reply. Long work can show what it has so far, and should end once it is not the latest. */
  constructor(send) {
    this.#send = send;
  }

  /**
   * Asks the question, unless it is the same as last time.
   * @param {Question | null} question Null asks nothing, and drops the reply.
   * @param {string} subject While this stays the same, the old reply is kept until the new one
   * comes, which avoids a flicker.
   */
  ask(question, subject = "") {
    const key = JSON.stringify([question, live.reconnections]);
    if (key === this.#key) return;
    if (question === null || subject !== this.#subject) this.reply = this.answered = null;
    [this.#key, this.#subject, this.error, this.isWaiting] = [key, subject, "", question !== null];
    const number = ++this.#count;
    if (question === null) return;

    const isLatest = () => number === this.#count;
    /** @param {Partial<Query<Question, Reply>>} change */
    const take = (change) => {
      if (!isLatest()) return;
      Object.assign(this, { answered: question }, change);
      redraw();
    };
    this.#send(question, isLatest, (reply) => take({ reply })).then(
      (reply) => take({ reply, isWaiting: false }),
      (error) => take({ reply: null, error: messageOf(error), isWaiting: false }),
    );
  }
}
