-- The highest level of each site.
INSERT OVERWRITE TABLE mart.peak
SELECT site, max(level)
FROM raw.reading
GROUP BY site;
