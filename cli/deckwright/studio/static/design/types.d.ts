// What the Design screen is sent by studio/screens/design.py, and what its parts share.

/** Such as ["boxes", 3, "row", 0]. Empty for the design itself. */
type BoxPath = (string | number)[];
// biome-ignore lint/suspicious/noExplicitAny: model/design_spec.py gives each key its type.
type BoxKeys = Record<string, any>;

interface DesignBox {
  /** Filled in by the page. It stays the same from view to view. */
  identity: number;
  path: BoxPath;
  kind: string;
  /** Those that are written, but for the boxes inside it. */
  keys: BoxKeys;
  inner: DesignBox[];
  /** Its `when`, if a sentence can say that. */
  conditions: Condition[] | null;
}

interface BoxPlace {
  path: BoxPath;
  /** x, y, width and height, which `transform` takes to millimetres on the card. */
  box: number[];
  transform: number[];
  isDrawn: boolean;
}

interface BoxChange {
  path: BoxPath;
  /** Null takes a key out. */
  keys?: BoxKeys;
  kind?: string;
  new?: BoxKeys;
  to?: BoxPath;
  is_gone?: boolean;
}

interface ProofFace extends Face {
  pictures: string[];
  /** Filled in by the page. */
  elements: Element[];
}

interface Proofs {
  faces: ProofFace[];
  styles: Record<string, string>;
  pictures: Record<string, string>;
}

interface DesignView extends Proofs {
  version: number;
  card: CardName;
  size: number[];
  drawnFor: number[];
  keys: BoxKeys;
  boxes: DesignBox[];
  places: BoxPlace[];
  faults: { path: BoxPath; finding: Finding }[];
}

interface DesignUse {
  is_back: boolean;
  where: string | null;
  conditions: Condition[] | null;
}

interface DesignChoices {
  designs: { name: string; uses: DesignUse[] }[];
  isOverruled: boolean;
  columns: [string, string][];
  traits: Trait[];
  words: [string, string][];
  defaults: BoxKeys;
  fonts: string[];
  swatches: [string, string][];
  sizes: [string, number[]][];
}

interface Picture {
  name: string;
  url: string;
  aspect: number;
}

/** The changes of one step of undo, and the boxes that are chosen after it. */
interface Plan {
  changes: BoxChange[];
  chosen?: BoxPath[];
}

interface Editor {
  context: Context;
  /** The design's file. */
  name: string;
  view: DesignView;
  choices: DesignChoices;
  chosen(): DesignBox[];
  /** As they now are, without those that have gone. */
  now(boxes: Pick<DesignBox, "identity">[]): DesignBox[];
  choose(paths: BoxPath[]): void;
  showCard(key: string): void;
  /** `plan` is called when earlier edits are done. A refusal is shown at the control `where`, or else as a toast. */
  edit(label: string, plan: (chosen: DesignBox[]) => Plan, where?: string): Promise<void>;
  /** Shows changes that are not made. Null takes them away. */
  preview(changes: BoxChange[] | null): void;
  refusal(where: string): HTMLElement | false;
  /** A call about this design, whose faces are made ready to show. */
  ask: ReturnType<typeof import("./proofs.js").proofCalls>;
  redraw(): void;
}
