"""Running a pipeline over rows: workers, Dask, result columns and the concordance."""
