-- The highest level of each site.
INSERT OVERWRITE TABLE peak
SELECT site, max(level) FROM reading GROUP BY site;
