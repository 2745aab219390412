# A sanitizer's imports and size are not the product's.
if(NOT MIKE_SANITIZED)
    mike_add_python_tests(test_files.py)
endif()
