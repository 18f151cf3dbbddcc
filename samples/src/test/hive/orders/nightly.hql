source stage.hql;
source deduplicate.hql;
source merge.hql;
source daily_sales.hql;
