"""Marking a class: its downloads, the exam, the marks, and the feedback for each student."""
