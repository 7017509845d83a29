"""One verb a file: each joins the stages into something a designer asks for."""
