/** What a heading or a field's name is about, in English, German, French and Spanish. Patterns match folded text. */
const LABELS = {
  title: /^(?:title|titel|titre|titulo)$/,
  status:
    /^(?:(?:adr|decision|current) )?(?:status|state|statut|etat|estado|zustand|stato|статус|ステータス|状態|状态)(?: history| (?:and )?date)?$/,
  date: /^(?:date|datum|fecha|decision date|date (?:of decision|de (?:la )?decision|decided|accepted)|(?:decided|accepted|approved) on|decided|entscheidungsdatum|entschieden am)$/,
  otherDate:
    /^(?:(?:date )?(?:created|updated|modified)(?: on| at)?|creation date|last ?(?:modified|updated?|mod)(?: on| at)?|erstellt(?: am)?|stand|(?:zuletzt )?(?:geandert|aktualisiert)|(?:derniere )?mise a jour)$/,
  supersededBy: /^(?:(?:super[sc]e+ded|replaced|obsoleted) ?by|(?:ersetzt|abgelost) (?:durch|von)|remplacee? par)$/,
  supersedes: /^(?:super[sc]e+des|replaces|obsoletes|ersetzt|remplace)$/,
  reason: /^(?:why|rationale|reasons?|reasoning|justification|begrundung|warum|pourquoi|decision rationale)$/,
  context:
    /^(?:(?:context[eo]?|kontext|problem)(?: (?:and|und|et|y) .*)?|problem statement|problemstellung|background|motivation|hintergrund|ausgangslage)$/,
  decision: /^(?:decisions?|decision outcome|outcome|entscheidung|ergebnis der entscheidung|resultat de la decision)$/,
  options:
    /^(?:considered options|options(?: considered| considerees)?|alternatives(?: considered)?|consequences|konsequenzen)$/,
  links: /^(?:links?|references?|related(?: decisions| adrs)?|more information|verweise|referenzen|liens)$/,
};

export type Label = keyof typeof LABELS;

const LONGEST_LABEL = 60;
const ENTRIES = Object.entries(LABELS) as [Label, RegExp][];

/** Lower case without accents. */
export function fold(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
}

/** The words alone, folded: no numbering, emoji or punctuation. */
export function wordsOf(text: string): string {
  return fold(text)
    .replace(/\P{L}+/gu, ' ')
    .trim();
}

export function labelOf(name: string): Label | undefined {
  if (name.length > LONGEST_LABEL) return undefined;
  const words = wordsOf(name);
  return ENTRIES.find(([, pattern]) => pattern.test(words))?.[0];
}
