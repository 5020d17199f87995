"""From labelled examples to a classifier. Only this package imports scikit-learn."""
