import { batch, signal } from "@preact/signals";
import { type Figures, Game, type GameError, type GameOptions } from "../../game/index.ts";
import type { SceneEntity, SceneFile } from "../../scene/types.ts";
import { prefabAsScene } from "../model/prefabs.ts";
import type { Project } from "../model/project.ts";
import { findEntity } from "../model/tree.ts";

const MOST_MESSAGES = 200;
const MS_BETWEEN_READINGS = 100;
const MS_OF_STEPS_AT_ONCE = 100;
const TICKS_REPLAYED_AT_ONCE = 60;

export interface Message extends GameError {
  id: number;
  isError: boolean;
  /** The entity at `origin`, as it was played. Edits may move it. */
  owner?: SceneEntity;
}

export interface Reading extends Figures {
  first: number;
  last: number;
  rate: number;
  text: string;
}

function ownerOf(scene: SceneFile, { origin }: GameError): SceneEntity | undefined {
  if (origin?.prefab === undefined) return origin && findEntity(scene, origin.path);
  return findEntity(prefabAsScene(scene, origin.prefab), [0, ...origin.path]);
}

/** The running game. It works on its own objects, so stopping has nothing to put back. */
export class Play {
  readonly game = signal<Game | undefined>();
  readonly isPaused = signal(false);
  readonly reading = signal<Reading | undefined>();
  readonly messages = signal<readonly Message[]>([]);
  /** The viewport's camera. It is asked for as a game starts, which may move it. */
  lendView: (() => GameOptions["view"]) | undefined;
  readonly #project: Project;
  #starting: Promise<Game> | undefined;
  #goal = 0;
  #lastRead = 0;
  #lastMessage = 0;

  constructor(project: Project) {
    this.#project = project;
  }

  async play(): Promise<void> {
    this.#setPaused(await this.#started(), false);
  }

  pause(): void {
    const game = this.game.peek();
    if (game) this.#setPaused(game, true);
  }

  async step(): Promise<void> {
    const game = await this.#started();
    this.#setPaused(game, true);
    game.step();
    this.read();
  }

  /** Pauses at a tick, past or to come. A far one is simulated up to in spells, without drawing. */
  async goTo(tick: number): Promise<void> {
    let game = await this.#started();
    const { timeline } = game;
    if (tick >= timeline.first) timeline.seek(tick);
    else if (tick < game.tick) timeline.seek(0);
    if (tick < game.tick) {
      this.stop(); // A game with no physics keeps no past.
      game = await this.#started();
    }
    this.#setPaused(game, true);
    this.#goal = tick;
    const advance = () =>
      game.tick < game.timeline.last
        ? game.timeline.seek(Math.min(this.#goal, game.tick + TICKS_REPLAYED_AT_ONCE))
        : game.step();
    while (game.tick < this.#goal) {
      const end = performance.now() + MS_OF_STEPS_AT_ONCE;
      while (game.tick < this.#goal && performance.now() < end) advance();
      if (game.tick >= this.#goal) break;
      this.read();
      await new Promise((resume) => setTimeout(resume));
      if (this.game.peek() !== game) return;
    }
    this.read();
  }

  stop(): void {
    const game = this.game.peek();
    if (!game) return;
    this.#starting = undefined;
    batch(() => {
      this.game.value = this.reading.value = undefined;
      this.isPaused.value = false;
    });
    game.stop();
  }

  frame(dt: number): void {
    this.game.peek()?.frame(dt);
    if (performance.now() - this.#lastRead > MS_BETWEEN_READINGS) this.read();
  }

  read(): void {
    const game = this.game.peek();
    if (!game) return;
    const { timeline, rate, text } = game;
    this.#lastRead = performance.now();
    this.reading.value = {
      ...game.figures(),
      first: timeline.first,
      last: timeline.last,
      rate,
      text,
    };
  }

  #setPaused(game: Game, isPaused: boolean) {
    this.#goal = 0;
    this.isPaused.value = game.paused = isPaused;
    this.read();
  }

  #started(): Promise<Game> {
    this.#starting ??= this.#start().catch((error) => {
      this.#starting = undefined;
      throw error;
    });
    return this.#starting;
  }

  async #start(): Promise<Game> {
    const project = this.#project;
    await project.settled();
    if (project.prefab.peek() !== null) project.select(null, null);
    this.messages.value = [];
    const scene = project.scene.peek();
    const game = await Game.start(scene, {
      name: project.name.peek(),
      view: this.lendView?.(),
      onError: (error) => this.#log({ ...error, owner: ownerOf(scene, error) }, true),
      onLog: (message, entity) => this.#log({ message, entity }, false),
    });
    this.game.value = game;
    return game;
  }

  #log(message: Omit<Message, "id" | "isError">, isError: boolean) {
    const messages = [...this.messages.peek(), { ...message, isError, id: ++this.#lastMessage }];
    // An error is told only once, so a chatty script must not push it out.
    if (messages.length > MOST_MESSAGES) {
      messages.splice(
        Math.max(
          0,
          messages.findIndex((old) => !old.isError),
        ),
        1,
      );
    }
    this.messages.value = messages;
  }
}
