SELECT count(*) AS n
{%- for kind in params.kinds %}, sum(if(id = '{{ kind }}', 1, 0)) AS {{ kind }}s{% endfor %}
FROM {{ params.db }}.event WHERE to_date(at_time) BETWEEN '{{ macros.ds_add(ds, -1) }}' AND '{{ ds }}';
