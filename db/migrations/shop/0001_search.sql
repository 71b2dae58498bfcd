-- Postings of listed products: rowid is products.id, and the terms come from db/search/terms.ts.
CREATE VIRTUAL TABLE product_terms USING fts5(terms, content='', contentless_delete=1, detail=none, tokenize='ascii');
