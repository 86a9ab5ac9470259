"""Built-in sets, IDX files and users' tables, each giving one Dataset."""
