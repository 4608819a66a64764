/** A field's name as lower-case words between single spaces, whether it is camelCase, snake_case or a heading. */
function wordsOfName(name: string): string {
  const spaced = name.replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|(?<=\p{L})(?=\d)/gu, ' ');
  return (spaced.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(' ');
}

/** Tests a name for any of these comma-separated patterns, as whole words and in the plural too. */
function nameTest(patterns: string): (name: string) => boolean {
  const pattern = new RegExp(`(?:^| )(?:${patterns.split(/,\s*/).join('|')})s?(?: |$)`);
  return (name) => pattern.test(wordsOfName(name));
}

/** What a field's name suggests that it holds. */
export const namedLike = {
  secret: nameTest(
    `cost, (?:unit|item)cost, costprice, cogs, margin, markup, profit, supplier, wholesale, wholesaler, commission,
    e ?mail, e ?mail ?address, phone number, phone$, telephone, internal$, private$, confidential, password, secret,
    (?:internal|private|purchase|admin|staff) ?(?:note|comment|remark|memo), (?:purchase|buying|trade) ?price,
    internal (?:id|code|ref|reference|sku|price|status|tag|use|name|rating|score)`,
  ),
  code: nameTest(
    `id, uuid, guid, sku, bar ?code, isbn, issn, ean, upc, gtin, asin, mpn, doi, (?:imdb|tmdb|item|product|movie)id,
    slug, ^handle$, checksum, hash, (?:zip|post|postal|product|item|article) ?code, ^code$, ^zip$, phone$, telephone,
    (?:phone|part|model|serial|item|article|order|catalog|catalogue) (?:number|no)`,
  ),
  link: nameTest('url, uri, href, permalink, src, link$, image$, img, thumbnail, photo$, e ?mail$, alt text'),
  time: nameTest(
    'timestamp, date, datetime, created, updated, modified, (?:published|added|deleted|released) (?:at|on)',
  ),
  label: nameTest(
    `author, director, actor, artist, writer, composer, creator, editor, producer, narrator, illustrator, designer, cast,
    brand, vendor, manufacturer, maker, publisher, studio, supplier, genre, tag, keyword, category, categories, type,
    series, collection, colou?r`,
  ),
  prose: nameTest(
    'description, summary, synopsis, overview, plot, abstract, body, review, note, comment, bio, tagline, subtitle, title',
  ),
  operational: nameTest(
    `stock, inventory, quantity, quantities, qty, position, sort, order, rank, priority, index, version, revision,
    tax, taxable, fulfill?ment, shipping, visibility, backorder, published$, ^status$, availability`,
  ),
  year: nameTest('year, yr, vintage, jahr, année, año, anno'),
  /** Compared by ratio: 10 is to 20 as 100 is to 200. */
  amount: nameTest(
    'price, cost, msrp, amount, size, weight, gram, count, vote, view, budget, revenue, salary, mileage',
  ),
  /** Compared by difference. */
  level: nameTest(
    'rating, score, star, percent, percentage, age, level, temperature, latitude, longitude, lat, lon, lng',
  ),
};
