films   = LOAD '$data/films.csv' USING PigStorage(',') AS (id:int, title:chararray, year:int);
ratings = LOAD '$data/ratings.tsv' USING PigStorage('\t') AS (viewer:int, film:int, stars:int);
DESCRIBE ratings;

recent  = FILTER films BY year >= $since;
rated   = JOIN recent BY id, ratings BY film;
by_film = GROUP rated BY title;
means   = FOREACH by_film GENERATE group AS title, AVG(rated.stars) AS stars, COUNT(rated) AS votes;
best    = ORDER means BY stars DESC;
STORE best INTO '$output' USING PigStorage(';');
