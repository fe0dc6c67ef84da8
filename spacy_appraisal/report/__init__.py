"""The HTML report of many posts, and the highlighted view of one."""
