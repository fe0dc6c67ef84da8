"""Running a pipeline over rows: workers, Dask and result columns."""
