"""Write a class diagram as text for another program to lay out: Mermaid, PlantUML or DOT."""
