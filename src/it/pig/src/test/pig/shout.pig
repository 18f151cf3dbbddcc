REGISTER '$jar';
DEFINE SHOUT com.example.Upper();

names = LOAD 'names' AS (name:chararray);
loud  = FOREACH names GENERATE SHOUT(name);
