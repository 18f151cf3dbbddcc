lines   = LOAD '$input' AS (line:chararray);
words   = FOREACH lines GENERATE FLATTEN(TOKENIZE(line)) AS word;
grouped = GROUP words BY word;
counts  = FOREACH grouped GENERATE COUNT(words) AS n, group AS word;
ranked  = ORDER counts BY n DESC, word;
top     = LIMIT ranked $n;
STORE top INTO '$output';
