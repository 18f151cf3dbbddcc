schema: ddl
variables: {db: shop}
