from load.conftest import one_worker_for_all_workbooks, workbook_worker  # noqa: F401
