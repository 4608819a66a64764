/**
 * Each entry is a base form and its irregular forms. Forms that are as often another word are left out: left, saw,
 * rose, felt, ground, bit, shot, wound, spoke, leaves, lives, media.
 */
const ENTRIES = `
  arise arose arisen, awake awoke awoken, beat beaten, become became, begin began begun, bend bent, bite bitten,
  bleed bled, blow blew blown, break broke broken, breed bred, bring brought, build built, burn burnt, buy bought,
  catch caught, choose chose chosen, cling clung, come came, creep crept, deal dealt, dig dug, draw drawn,
  dream dreamt, drink drank, drive drove driven, eat ate eaten, fall fell fallen, feed fed, fight fought, find found,
  flee fled, fly flew flown, forbid forbade forbidden, forget forgot forgotten, forgive forgave forgiven,
  freeze froze frozen, give gave given, go goes went gone, grow grew grown, hang hung, hear heard, hide hid hidden,
  hold held, keep kept, know knew known, lay laid, leap leapt, learn learnt, lend lent, lose lost, make made,
  mean meant, meet met, overcome overcame, pay paid, rebuild rebuilt, rewrite rewrote rewritten, ride rode ridden,
  rise risen, run ran, say said, see seen, seek sought, sell sold, send sent, sew sewn, shake shook shaken,
  shine shone, show shown, shrink shrank shrunk, sing sang sung, sink sank sunk, slay slain, sleep slept, slide slid,
  speak spoken, spend spent, spin spun, stand stood, steal stole stolen, stick stuck, strike struck,
  swear swore sworn, sweep swept, swim swam swum, swing swung, take took taken, teach taught, tear tore torn,
  tell told, think thought, throw threw thrown, understand understood, wake woke woken, wear wore worn,
  weave wove woven, weep wept, win won, write wrote written,
  analysis analyses, bookshelf bookshelves, bus buses, businessman businessmen, cactus cacti, calf calves,
  child children, crisis crises, criterion criteria, dwarf dwarves, elf elves, fisherman fishermen, foot feet,
  fungus fungi, gentleman gentlemen, goose geese, grandchild grandchildren, half halves, hoof hooves,
  housewife housewives, hypothesis hypotheses, index indices, knife knives, loaf loaves, man men, matrix matrices,
  mouse mice, nucleus nuclei, ox oxen, phenomenon phenomena, policeman policemen, quiz quizzes, scarf scarves,
  shelf shelves, stimulus stimuli, thief thieves, tooth teeth, vertex vertices, werewolf werewolves, wife wives,
  wolf wolves, woman women`;

/** The base form of each irregular one, which a stemmer cannot find by cutting off an ending. */
export const BASE_FORMS: ReadonlyMap<string, string> = new Map(
  ENTRIES.split(',').flatMap((entry) => {
    const [base, ...forms] = entry.trim().split(/\s+/);
    return forms.map((form) => [form, base] as const);
  }),
);
